package io.clusterboost.readers;

import io.clusterboost.mapping.internal.convert.Conversion;
import io.clusterboost.mapping.internal.convert.Conversions;
import java.math.BigDecimal;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A rule for one column's values, applied after conversion. Of those here, only {@link #required} refuses a null. */
@FunctionalInterface
public interface Check {

    /** What is wrong, as the rest of a sentence that begins with the value; null if nothing is. */
    @Nullable
    String problemWith(@Nullable Object value);

    /** Refuses null and blank text. */
    static Check required() {
        return value ->
                value == null || (value instanceof String text && text.isBlank()) ? "is empty, but required" : null;
    }

    /** Counts characters as a database does. Both bounds are included. */
    static Check length(int least, int most) {
        return that(
                String.class,
                text -> text.codePointCount(0, text.length()) >= least && text.codePointCount(0, text.length()) <= most,
                "is not " + least + " to " + most + " characters long");
    }

    /** Takes numbers of any type, or dates or other comparable values. Both bounds are included. */
    @SuppressWarnings("unchecked") // The value is converted to the bound's class.
    static <V extends Comparable<? super V>> Check range(V least, V most) {
        Class<?> type = least instanceof Number ? BigDecimal.class : least.getClass();
        Conversion conversion = Conversions.between(Object.class, type);
        Comparable<Object> from = (Comparable<Object>) conversion.apply(least);
        Comparable<Object> to = (Comparable<Object>) conversion.apply(most);
        return that(
                type,
                value -> from.compareTo(value) <= 0 && to.compareTo(value) >= 0,
                "is not between " + least + " and " + most);
    }

    /** The whole value must match. */
    static Check pattern(String regex) {
        return that(String.class, Pattern.compile(regex).asMatchPredicate(), "does not match " + regex);
    }

    /** Your own test, which gets each value in the type that it names. */
    @SuppressWarnings("unchecked") // Class.cast would refuse a wrapper for its primitive.
    static <V> Check that(Class<V> type, Predicate<? super V> test, String problem) {
        Conversion conversion = Conversions.between(Object.class, type);
        return value -> value == null || test.test((V) conversion.apply(value)) ? null : problem;
    }
}
