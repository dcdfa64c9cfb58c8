package io.clusterboost.mapping;

/** Turns a value, never null, into the same value in another type. Thread-safe. Applications do not use it. */
@FunctionalInterface
public interface Conversion {

    /** Throws {@link BadValueException} if the other type cannot hold the value. */
    Object apply(Object value);
}
