package io.clusterboost.mapping.internal.convert;

/** Turns a value, never null, into the same value in another type. Thread-safe. Applications do not use it. */
@FunctionalInterface
public interface Conversion {

    /** Throws {@code BadValueException} if the other type cannot hold the value. */
    Object apply(Object value);
}
