package io.clusterboost.jdbc.internal.columns;

import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One column of a key by which two written rows could meet.
 *
 * @param fitting gives a value the column's Java type, or null if the writer would refuse it
 * @param nullIsDistinct whether a row with no value here meets no other, as where the database generates one
 */
public record KeyColumn(Equality equality, Function<Object, @Nullable Object> fitting, boolean nullIsDistinct) {

    public String name() {
        return equality.column().name();
    }

    /**
     * A number that is the same for any two keys that these columns take for equal; empty if that cannot be told.
     *
     * @param values of the columns' Java types
     */
    public static OptionalLong fingerprint(List<KeyColumn> key, @Nullable Object[] values) {
        long all = 0;
        for (int at = 0; at < values.length; at++) {
            Equality equality = key.get(at).equality();
            Object value = values[at];
            if (value != null && !equality.hasFingerprint(value)) {
                return OptionalLong.empty();
            }
            all = mix(all) + (value == null ? 0 : equality.fingerprint(value));
        }
        return OptionalLong.of(all);
    }

    /** Spreads each bit over all others. No two numbers give the same result, and 0 gives 0. */
    public static long mix(long bits) {
        long spread = (bits ^ (bits >>> 32)) * 0x9E3779B97F4A7C15L;
        return (spread ^ (spread >>> 29)) * 0xBF58476D1CE4E5B9L;
    }
}
