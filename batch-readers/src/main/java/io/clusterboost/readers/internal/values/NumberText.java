package io.clusterboost.readers.internal.values;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers as people and spreadsheets write them. */
public final class NumberText {

    public static final long NOT_PLAIN = Long.MIN_VALUE;

    private static final int MOST_PLAIN_DIGITS = 18;
    private static final Pattern WITH_POINT = pattern("\\.", ",");
    private static final Pattern WITH_COMMA = pattern(",", ".");
    private static final Pattern NOT_A_DIGIT = Pattern.compile("\\D");
    private static final Pattern NOT_FINITE = Pattern.compile("(?i)nan|[+-]?inf(inity)?");

    private NumberText() {}

    /** Groups are of three digits, or of two before the last as in India, and have one mark between them. */
    private static Pattern pattern(String mark, String grouping) {
        String currency = "(?:\\h?[\\p{Sc}&&[^\u00a2\uffe0]]\\h?)?";
        return Pattern.compile("(?<open>\\()?" + currency + "(?<sign>[-+\u2212])?" + currency
                + "(?<whole>\\d*+|[1-9]\\d{0,2}(?<gap>[" + grouping
                + "'\u2019\\h])(?:(?:\\d{3}\\k<gap>){0,99}|(?:\\d{2}\\k<gap>){1,99})\\d{3})"
                + "(?:" + mark + "(?<fraction>\\d*+))?(?<exponent>[eE][-+]?\\d++)?(?<minus>-)?" + currency
                + "(?<close>\\))?");
    }

    /** The number with a decimal point and no grouping, or null. */
    static @Nullable String plain(String text, Convention convention) {
        Matcher number = (convention == Convention.DECIMAL_COMMA ? WITH_COMMA : WITH_POINT).matcher(text);
        if (!number.matches()) {
            return NOT_FINITE.matcher(text).matches() ? text : null;
        }
        String whole = group(number, "whole");
        String fraction = group(number, "fraction");
        // In 5,- the dash stands for "and no cents".
        boolean round = "".equals(number.group("fraction"));
        String signs = group(number, "open") + group(number, "sign") + (round ? "" : group(number, "minus"));
        if ((whole.isEmpty() && fraction.isEmpty())
                || signs.length() > 1
                || group(number, "open").length() != group(number, "close").length()) {
            return null;
        }
        return (signs.isEmpty() || signs.equals("+") ? "" : "-")
                + NOT_A_DIGIT.matcher(whole).replaceAll("")
                + (fraction.isEmpty() ? "" : "." + fraction)
                + group(number, "exponent");
    }

    /** The first currency sign, or nothing. */
    public static String currencyIn(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (Character.getType(text.charAt(at)) == Character.CURRENCY_SYMBOL) {
                return text.substring(at, at + 1);
            }
        }
        return "";
    }

    public static boolean isWhole(String plain) {
        return plain.matches("-?\\d+(\\.0+)?");
    }

    /**
     * The value of a few digits with an optional minus, passing over the index {@code skipped}; else
     * {@link #NOT_PLAIN}.
     */
    public static long digits(char[] chars, int from, int to, int skipped) {
        boolean negative = chars[from] == '-';
        int start = negative ? from + 1 : from;
        if (start == to || to - start > MOST_PLAIN_DIGITS || skipped == start) {
            return NOT_PLAIN;
        }
        long value = 0;
        for (int at = start; at < to; at++) {
            int digit = chars[at] - '0';
            if (digit >= 0 && digit <= 9) {
                value = value * 10 + digit;
            } else if (at != skipped) {
                return NOT_PLAIN;
            }
        }
        return negative ? -value : value;
    }

    /** The usual case, with no string made: digits and at most one mark, where that cannot be a grouping. */
    public static @Nullable BigDecimal quick(char[] chars, int from, int to, Convention convention) {
        char mark = convention == Convention.DECIMAL_COMMA ? ',' : '.';
        int markAt = to - 1;
        while (markAt >= from && chars[markAt] != mark) {
            markAt--;
        }
        int scale = markAt < from ? 0 : to - markAt - 1;
        long unscaled = digits(chars, from, to, markAt);
        boolean doubtful = scale == 3 && convention == Convention.OPEN;
        // A BigDecimal has no negative zero, which a double has.
        boolean negativeZero = unscaled == 0 && chars[from] == '-';
        return unscaled == NOT_PLAIN || doubtful || negativeZero ? null : BigDecimal.valueOf(unscaled, scale);
    }

    private static String group(Matcher matcher, String name) {
        String group = matcher.group(name);
        return group == null ? "" : group;
    }
}
