package io.clusterboost.mapping.internal.convert;

import io.clusterboost.mapping.BadValueException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Conversions from a number, or from a boolean as 0 or 1. */
final class Numbers {

    /** PostgreSQL's limit. Beyond it, a short text such as 1e999999999 would take gigabytes to spell out. */
    private static final int MOST_DIGITS = 131_072;

    private static final Map<Class<?>, Conversion> TO = Map.of(
            Long.class, value -> whole(value, Long.MIN_VALUE, Long.MAX_VALUE),
            Integer.class, value -> (int) whole(value, Integer.MIN_VALUE, Integer.MAX_VALUE),
            Short.class, value -> (short) whole(value, Short.MIN_VALUE, Short.MAX_VALUE),
            Byte.class, value -> (byte) whole(value, Byte.MIN_VALUE, Byte.MAX_VALUE),
            Boolean.class, value -> whole(value, 0, 1) == 1,
            BigInteger.class, Numbers::integer,
            BigDecimal.class, Numbers::decimal,
            Double.class, Numbers::toDouble,
            Float.class, Numbers::toFloat);

    private Numbers() {}

    static @Nullable Conversion to(Class<?> type) {
        return TO.get(type);
    }

    static BigDecimal bounded(BigDecimal value) {
        if (Math.abs((long) value.scale()) > MOST_DIGITS) {
            throw new BadValueException(value, "has more than " + MOST_DIGITS + " digits");
        }
        return value;
    }

    private static long whole(Object value, long least, long most) {
        long whole;
        boolean fits = true;
        if (value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte) {
            whole = ((Number) value).longValue();
        } else {
            BigInteger integer = integer(value);
            whole = integer.longValue();
            fits = integer.bitLength() < Long.SIZE;
        }
        if (!fits || whole < least || whole > most) {
            throw new BadValueException(value, "is not between " + least + " and " + most);
        }
        return whole;
    }

    private static BigInteger integer(Object value) {
        try {
            return bounded(decimal(value)).toBigIntegerExact();
        } catch (ArithmeticException fraction) {
            throw new BadValueException(value, "is not a whole number");
        }
    }

    private static BigDecimal decimal(Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal;
        }
        if (value instanceof Long || value instanceof Integer) {
            return BigDecimal.valueOf(((Number) value).longValue());
        }
        if (value instanceof Boolean truth) {
            return truth ? BigDecimal.ONE : BigDecimal.ZERO;
        }
        try {
            return new BigDecimal(value.toString());
        } catch (NumberFormatException infinite) {
            throw new BadValueException(value, "is not a finite number");
        }
    }

    private static Double toDouble(Object value) {
        if (value instanceof Float || value instanceof Double) {
            return ((Number) value).doubleValue();
        }
        BigDecimal exact = decimal(value);
        double near = exact.doubleValue();
        requireSameDigits(exact, near, "double");
        return near;
    }

    private static Float toFloat(Object value) {
        if (value instanceof Double wide && (wide.isNaN() || Double.compare(wide.floatValue(), wide) == 0)) {
            return wide.floatValue();
        }
        BigDecimal exact = decimal(value);
        float near = exact.floatValue();
        requireSameDigits(exact, near, "float");
        return near;
    }

    /** Binary holds few decimals exactly. Nothing is lost as long as the digits that were given can be read back. */
    private static void requireSameDigits(BigDecimal exact, double near, String type) {
        MathContext given = new MathContext(exact.stripTrailingZeros().precision(), RoundingMode.HALF_EVEN);
        if (!Double.isFinite(near) || new BigDecimal(near, given).compareTo(exact) != 0) {
            throw new BadValueException(exact, "has more digits than a " + type + " holds");
        }
    }
}
