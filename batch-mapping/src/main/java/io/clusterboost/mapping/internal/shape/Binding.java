package io.clusterboost.mapping.internal.shape;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.Column;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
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
    private final Predicate<String> keptAsGiven;

    Binding(List<Slot> slots, Function<Object[], T> factory, Predicate<String> keptAsGiven) {
        this.keptAsGiven = keptAsGiven;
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

    /**
     * What an item that could not be made would have held, by column. It leaves out each null, and each value that the
     * item's own code might have changed.
     */
    public Map<String, Object> foreseen(@Nullable Object[] values) {
        Map<String, Object> known = new LinkedHashMap<>();
        for (int index = 0; index < slots.size(); index++) {
            String column = slots.get(index).target().name();
            Object value = values[index];
            if (value != null && keptAsGiven.test(column)) {
                known.put(column, value);
            }
        }
        return known;
    }
}
