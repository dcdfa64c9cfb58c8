package io.clusterboost.mapping.internal.wire;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.stream.LongStream;

/**
 * PostgreSQL's binary {@code numeric}: the number of digits in base 10,000, the power of the first one, the sign, the
 * decimal places to show, and the digits, grouped outward from the point.
 */
public final class WireNumeric {

    public static final int GROUP = 4;
    public static final int BASE = 10_000;
    public static final int DIGITS_IN_LONG = 18;
    public static final int NEGATIVE = 0x4000;
    public static final int NAN = 0xC000;
    public static final int INFINITY = 0xD000;
    public static final int NEGATIVE_INFINITY = 0xF000;
    public static final long NO_LONG = Long.MIN_VALUE;

    private static final int HEADER_BYTES = 4 * Short.BYTES;
    private static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> 10 * power).limit(DIGITS_IN_LONG + 1).toArray();

    private WireNumeric() {}

    static Number read(byte[] row, int at) {
        int scale = scale(row, at);
        long unscaled = unscaled(row, at);
        if (unscaled != NO_LONG) {
            return BigDecimal.valueOf(unscaled, scale);
        }
        int sign = sign(row, at);
        if (sign >= NAN) {
            return sign == NAN ? Double.NaN : sign == INFINITY ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
        }
        BigDecimal large = new BigDecimal(digits(row, at + HEADER_BYTES, groups(row, at)), scale - zeros(row, at))
                .setScale(scale, RoundingMode.DOWN);
        return sign == NEGATIVE ? large.negate() : large;
    }

    /** The digits of the value that starts here, without its point; {@link #NO_LONG} if it is large or not finite. */
    public static long unscaled(byte[] row, int at) {
        int groups = groups(row, at);
        int sign = sign(row, at);
        int zeros = zeros(row, at);
        if (sign >= NAN || groups * GROUP + Math.max(0, zeros) > DIGITS_IN_LONG || zeros < -GROUP) {
            return NO_LONG;
        }
        long digits = fewDigits(row, at + HEADER_BYTES, groups);
        long unscaled = zeros < 0 ? digits / POWERS_OF_TEN[-zeros] : digits * POWERS_OF_TEN[zeros];
        return sign == NEGATIVE ? -unscaled : unscaled;
    }

    public static int scale(byte[] row, int at) {
        return WireType.shortAt(row, at + 3 * Short.BYTES);
    }

    private static int groups(byte[] row, int at) {
        return WireType.shortAt(row, at) & 0xFFFF;
    }

    private static int sign(byte[] row, int at) {
        return WireType.shortAt(row, at + 2 * Short.BYTES) & 0xFFFF;
    }

    /** The zeros that the digits lack at their scale, or if negative, those that pad the last group. */
    private static int zeros(byte[] row, int at) {
        int weight = WireType.shortAt(row, at + Short.BYTES);
        return (weight + 1 - groups(row, at)) * GROUP + scale(row, at);
    }

    private static long fewDigits(byte[] row, int at, int groups) {
        long digits = 0;
        for (int group = 0; group < groups; group++) {
            digits = digits * BASE + WireType.shortAt(row, at + group * Short.BYTES);
        }
        return digits;
    }

    /** By halves, since a value may have over a hundred thousand digits. */
    private static BigInteger digits(byte[] row, int at, int groups) {
        if (groups * GROUP <= DIGITS_IN_LONG) {
            return BigInteger.valueOf(fewDigits(row, at, groups));
        }
        int high = groups / 2;
        return digits(row, at, high)
                .multiply(BigInteger.valueOf(BASE).pow(groups - high))
                .add(digits(row, at + high * Short.BYTES, groups - high));
    }
}
