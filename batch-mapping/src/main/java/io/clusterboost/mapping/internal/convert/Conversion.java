package io.clusterboost.mapping.internal.convert;

/** Turns a value, never null, into the same value in another type. Thread-safe. */
@FunctionalInterface
public interface Conversion {

    /** Throws {@code BadValueException} if the other type cannot hold the value. */
    Object apply(Object value);
}
