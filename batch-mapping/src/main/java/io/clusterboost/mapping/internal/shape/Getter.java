package io.clusterboost.mapping.internal.shape;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Takes one named value out of an item.
 *
 * @param computed whether it is a bean's getter with no field or setter, which therefore needs no column
 */
public record Getter(String name, boolean computed, Function<Object, @Nullable Object> reader) {

    public @Nullable Object from(Object item) {
        return reader.apply(item);
    }
}
