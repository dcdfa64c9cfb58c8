package io.clusterboost.jdbc;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** MySQL parses a number in JSON as an integer of 64 bits or else as a double, and says nothing of lost digits. */
final class JsonNumbers {

    /** Every number of so few characters survives, unless it has an exponent. */
    private static final int ALWAYS_KEPT = 15;

    private static final int LONGEST_PARSED = 1100;

    private JsonNumbers() {}

    static boolean areKept(String json) {
        boolean inString = false;
        for (int at = 0, next; at < json.length(); at = next) {
            char first = json.charAt(at);
            next = at + (first == '\\' ? 2 : 1);
            inString ^= first == '"';
            if (!inString && (first == '-' || (first >= '0' && first <= '9'))) {
                boolean exponent = false;
                for (; next < json.length() && "0123456789.+-eE".indexOf(json.charAt(next)) >= 0; next++) {
                    exponent |= json.charAt(next) > '9';
                }
                if ((exponent || next - at > ALWAYS_KEPT) && !isKept(json.substring(at, next))) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean isKept(String number) {
        if (number.length() > LONGEST_PARSED) {
            return false;
        }
        try {
            BigDecimal exact = new BigDecimal(number);
            if (number.matches("-?\\d+") && exact.unscaledValue().bitLength() <= (exact.signum() < 0 ? 63 : 64)) {
                return true;
            }
            MathContext given = new MathContext(exact.stripTrailingZeros().precision(), RoundingMode.HALF_EVEN);
            return new BigDecimal(Double.parseDouble(number), given).compareTo(exact) == 0;
        } catch (NumberFormatException malformedOrTooLarge) {
            // The server refuses it, and says why.
            return true;
        }
    }
}
