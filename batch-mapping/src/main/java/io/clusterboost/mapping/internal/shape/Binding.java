package io.clusterboost.mapping.internal.shape;

import io.clusterboost.mapping.Column;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Which of an input's columns fill which parts of an item, worked out once. Thread-safe.
 */
public final class Binding<T> {

    /**
     * One value of the item.
     *
     * @param source the index of the input's column
     */
    public record Slot(int source, Column target) {}

    private final List<Slot> slots;
    private final Function<Object[], T> factory;

    Binding(List<Slot> slots, Function<Object[], T> factory) {
        this.slots = List.copyOf(slots);
        this.factory = factory;
    }

    public List<Slot> slots() {
        return slots;
    }

    /**
     * Makes an item.
     *
     * @param values one for each slot, of its type, and not null where that is primitive; the caller may reuse the
     *     array
     * @throws BadDataException if the item's own code refuses them with an {@link IllegalArgumentException}
     */
    public T create(@Nullable Object[] values) {
        return factory.apply(values);
    }
}
