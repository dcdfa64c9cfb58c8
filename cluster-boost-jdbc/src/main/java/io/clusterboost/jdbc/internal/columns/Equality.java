package io.clusterboost.jdbc.internal.columns;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Set;
import java.util.UUID;

/**
 * Which values a column takes for equal, as far as that can be told outside the database.
 *
 * @param rule the same text for any two columns that compare alike; empty if the catalog does not tell
 */
public record Equality(TableColumn column, Kind kind, String rule) {

    public enum Kind {
        /** Different values are never equal. */
        EXACT,
        /** Blanks at the end of a text do not count. */
        PADDED,
        /** Nor may the case of ASCII letters count. Nothing is known about other characters. */
        CASELESS,
        UNKNOWN
    }

    private static final Set<Class<?>> WHOLE_NUMBERS =
            Set.of(Long.class, Integer.class, Short.class, Byte.class, BigInteger.class);
    private static final Set<Class<?>> OTHER_EXACT_TYPES = Set.of(
            BigDecimal.class, UUID.class, Boolean.class, LocalDate.class, LocalDateTime.class, OffsetDateTime.class);

    /** What the column's type alone tells, which for text is nothing. */
    public static Equality byType(TableColumn column, String rule) {
        boolean exact = WHOLE_NUMBERS.contains(column.javaType()) || OTHER_EXACT_TYPES.contains(column.javaType());
        return new Equality(column, exact ? Kind.EXACT : Kind.UNKNOWN, rule);
    }

    /** Whether distinct values of this type, or of a column with this rule, stay distinct if it {@link #holds} them. */
    public boolean keepsApart(Class<?> sourceType, String sourceRule) {
        if (!rule.isEmpty() && rule.equals(sourceRule)) {
            return true;
        }
        Class<?> type = column.javaType();
        if (type == String.class && (WHOLE_NUMBERS.contains(sourceType) || sourceType == UUID.class)) {
            return kind != Kind.UNKNOWN;
        }
        return kind == Kind.EXACT && (sourceType == type || (isExactNumber(sourceType) && isExactNumber(type)));
    }

    public boolean isOfWholeNumbers() {
        return kind == Kind.EXACT && WHOLE_NUMBERS.contains(column.javaType());
    }

    private static boolean isExactNumber(Class<?> type) {
        return type == BigDecimal.class || WHOLE_NUMBERS.contains(type);
    }

    /** Whether a value of the column's Java type is stored without being rounded or cut. */
    public boolean holds(Object value) {
        if (value instanceof String text) {
            return column.size() <= 0 || text.length() <= column.size() || !text.endsWith(" ");
        }
        if (value instanceof BigDecimal number) {
            return column.size() <= 0 || number.stripTrailingZeros().scale() <= column.scale();
        }
        return !(value instanceof TemporalAccessor time && time.isSupported(ChronoField.NANO_OF_SECOND))
                || time.get(ChronoField.NANO_OF_SECOND) % Math.pow(10, 9 - column.scale()) == 0;
    }

    /** Whether {@link #fingerprint} is the same for this value and for all that the column takes for equal to it. */
    boolean hasFingerprint(Object value) {
        if (value instanceof String text) {
            return kind == Kind.CASELESS
                    ? text.chars().allMatch(character -> character >= ' ' && character <= '~')
                    : kind != Kind.UNKNOWN;
        }
        return kind == Kind.EXACT && holds(value);
    }

    /** A whole number is its own fingerprint, so that sorted keys give sorted fingerprints. */
    long fingerprint(Object value) {
        if (value instanceof BigDecimal number) {
            BigDecimal plain = number.stripTrailingZeros();
            return plain.scale() <= 0 ? plain.longValue() : hash(plain.toString());
        }
        if (value instanceof Number number) {
            return number.longValue();
        }
        if (value instanceof UUID id) {
            return KeyColumn.mix(id.getMostSignificantBits()) + id.getLeastSignificantBits();
        }
        return hash((value instanceof OffsetDateTime time ? time.toInstant() : value).toString());
    }

    private long hash(String text) {
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) == ' ') {
            end--;
        }
        long hash = 0;
        for (int at = 0; at < end; at++) {
            char character = text.charAt(at);
            hash = KeyColumn.mix(hash) + (kind == Kind.CASELESS ? Character.toLowerCase(character) : character) + 1;
        }
        return hash;
    }
}
