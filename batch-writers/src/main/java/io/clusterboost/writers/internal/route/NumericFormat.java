package io.clusterboost.writers.internal.route;

import static io.clusterboost.mapping.internal.wire.WireNumeric.BASE;
import static io.clusterboost.mapping.internal.wire.WireNumeric.DIGITS_IN_LONG;
import static io.clusterboost.mapping.internal.wire.WireNumeric.GROUP;
import static io.clusterboost.mapping.internal.wire.WireNumeric.INFINITY;
import static io.clusterboost.mapping.internal.wire.WireNumeric.NAN;
import static io.clusterboost.mapping.internal.wire.WireNumeric.NEGATIVE;
import static io.clusterboost.mapping.internal.wire.WireNumeric.NEGATIVE_INFINITY;

import io.clusterboost.mapping.BadValueException;
import java.math.BigDecimal;

/** Writes PostgreSQL's binary {@code numeric}, which {@code WireNumeric} describes and reads. */
final class NumericFormat {

    private static final long[] POWERS_OF_TEN = {1, 10, 100, 1000};
    private static final long[] POWERS_OF_BASE = {1, BASE, 100_000_000L, 1_000_000_000_000L, 10_000_000_000_000_000L};
    private static final int MOST_WHOLE_DIGITS = 131_072;
    private static final int MOST_PLACES = 16_383;

    private NumericFormat() {}

    /** Takes a {@link BigDecimal}, or a {@link Double} that is not finite. */
    static void write(Number number, CopyBuffer out) {
        if (!(number instanceof BigDecimal given)) {
            double special = number.doubleValue();
            header(0, 0, Double.isNaN(special) ? NAN : special > 0 ? INFINITY : NEGATIVE_INFINITY, 0, out);
            return;
        }
        if (given.scale() > MOST_PLACES || (long) given.precision() - given.scale() > MOST_WHOLE_DIGITS) {
            throw new BadValueException(given, "has more digits than a numeric holds");
        }
        BigDecimal value = given.scale() < 0 ? given.setScale(0) : given;
        int scale = value.scale();
        int padding = Math.floorMod(-scale, GROUP);
        int digits = value.precision() + padding;
        int groups = (digits + GROUP - 1) / GROUP;
        header(groups, groups - 1 - (scale + padding) / GROUP, value.signum() < 0 ? NEGATIVE : 0, scale, out);
        if (digits <= DIGITS_IN_LONG) {
            long padded = Math.abs(value.scaleByPowerOfTen(scale).longValue()) * POWERS_OF_TEN[padding];
            for (int group = groups - 1; group >= 0; group--) {
                out.putShort((int) (padded / POWERS_OF_BASE[group] % BASE));
            }
        } else {
            String padded =
                    "0".repeat(groups * GROUP - digits) + value.unscaledValue().abs() + "0".repeat(padding);
            for (int at = 0; at < padded.length(); at += GROUP) {
                out.putShort(Integer.parseInt(padded, at, at + GROUP, 10));
            }
        }
    }

    private static void header(int groups, int weight, int sign, int scale, CopyBuffer out) {
        out.putShort(groups);
        out.putShort(weight);
        out.putShort(sign);
        out.putShort(scale);
    }
}
