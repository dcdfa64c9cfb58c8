package io.clusterboost.mapping.internal.text;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * One field of a fixed-width line.
 *
 * @param spelling a date's pattern, or a constant's text
 */
public record FixedField(Kind kind, String name, int width, int decimals, String spelling) {

    public enum Kind {
        TEXT,
        NUMBER,
        DIGITS,
        DATE,
        CONSTANT,
        SKIPPED
    }

    /** A date field is this with its digits in another order, and with those left out that are zero here. */
    public static final String ISO = "0000-00-00T00:00:00";

    private static final String ISO_PATTERN = "yyyy-MM-ddTHH:mm:ss";
    private static final Pattern PART = Pattern.compile("yyyy|MM|dd|HH|mm|ss");

    public static boolean isDatePattern(String pattern) {
        List<String> parts =
                PART.matcher(pattern).results().map(MatchResult::group).toList();
        return parts.containsAll(List.of("yyyy", "MM", "dd"))
                && Set.copyOf(parts).size() == parts.size()
                && PART.matcher(pattern).replaceAll("").matches("[-/.:_ T]*");
    }

    public boolean holdsValue() {
        return kind != Kind.CONSTANT && kind != Kind.SKIPPED;
    }

    /** For each character of a date field, where {@link #ISO} has that digit; -1 for a sign. */
    public int[] placesInIso() {
        int[] places = new int[spelling.length()];
        Arrays.fill(places, -1);
        PART.matcher(spelling).results().forEach(part -> {
            for (int at = part.start(); at < part.end(); at++) {
                places[at] = ISO_PATTERN.indexOf(part.group()) + at - part.start();
            }
        });
        return places;
    }
}
