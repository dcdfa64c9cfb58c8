package io.clusterboost.readers.internal.values;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Dates and times as people and spreadsheets write them. A year has four digits, since a century is not guessed, or a sign as in ISO's notation. */
public final class DateText {

    private static final String TIME =
            "(?<hour>\\d\\d?):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:[.,](?<nanos>\\d{1,9}))?)?"
                    + "\\h*(?:(?<half>[ap])\\.?m\\.?)?";
    private static final Pattern TIME_ALONE = Pattern.compile("(?i)" + TIME);
    private static final Pattern DATE = Pattern.compile("(?i)(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,? +)?"
            + "(?:(?<compact>\\d{8})|(?<a>[-+]\\d{4,9}|\\d{4}|\\d\\d?|[a-z]{3,9})(?:st|nd|rd|th)?[-/., ]{1,2}"
            + "(?<b>\\d\\d?|[a-z]{3,9})(?:st|nd|rd|th)?[-/., ]{1,2}(?<c>\\d{4}|\\d\\d?))"
            + "(?:(?:T|,? +)" + TIME + "\\h*(?<utc>Z|UTC|GMT)?(?<offset>[-+]\\d\\d(?::?\\d\\d){0,2})?)?(?<bc> BC)?");

    private DateText() {}

    /** The date and time in ISO's notation, with an offset if the text has one; or null. */
    public static @Nullable String iso(String text, Convention convention) {
        Matcher parts = DATE.matcher(text);
        try {
            LocalDate date = parts.matches() ? date(parts, convention) : null;
            if (date == null) {
                return null;
            }
            String offset = parts.group("offset");
            String zone = offset != null ? ZoneOffset.of(offset).getId() : parts.group("utc") != null ? "Z" : "";
            return date.atTime(parts.group("hour") == null ? LocalTime.MIDNIGHT : time(parts)) + zone;
        } catch (DateTimeException | NumberFormatException noSuchDate) {
            return null;
        }
    }

    /** A time of day in ISO's notation, or the text as it is. */
    public static String isoTime(String text) {
        Matcher parts = TIME_ALONE.matcher(text);
        try {
            return parts.matches() ? time(parts).toString() : text;
        } catch (DateTimeException noSuchTime) {
            return text;
        }
    }

    private static @Nullable LocalDate date(Matcher parts, Convention convention) {
        boolean bc = parts.group("bc") != null;
        if (bc && !parts.group().matches("(?!0000)\\d{4}-.*")) {
            return null;
        }
        String compact = parts.group("compact");
        if (compact != null) {
            // 01021210 is no day in the year 102.
            boolean recent = compact.startsWith("19") || compact.startsWith("20") || compact.startsWith("9999");
            return recent ? date(compact.substring(0, 4), compact.substring(4, 6), compact.substring(6)) : null;
        }
        String a = parts.group("a");
        String b = parts.group("b");
        String c = parts.group("c");
        if (a.length() >= 4 && !isName(a)) {
            return c.length() == 4 ? null : date(bc ? String.valueOf(1 - Integer.parseInt(a)) : a, b, c);
        }
        boolean monthFirst = isName(a) || (!isName(b) && convention == Convention.MONTH_FIRST);
        return c.length() < 4 ? null : monthFirst ? date(c, a, b) : date(c, b, a);
    }

    private static @Nullable LocalDate date(String year, String month, String day) {
        int number = isName(month) ? monthNamed(month.toUpperCase(Locale.ROOT)) : Integer.parseInt(month);
        // Half of a column's values fail here by the wrong convention, which is too often for an exception.
        return number < 1 || number > 12 ? null : LocalDate.of(Integer.parseInt(year), number, Integer.parseInt(day));
    }

    private static int monthNamed(String name) {
        for (Month month : Month.values()) {
            if (month.name().startsWith(name)) {
                return month.getValue();
            }
        }
        return 0;
    }

    private static boolean isName(String part) {
        return part.charAt(0) > '9';
    }

    private static LocalTime time(Matcher parts) {
        int hour = Integer.parseInt(parts.group("hour"));
        String half = parts.group("half");
        if (half != null) {
            hour = hour < 1 || hour > 12 ? -1 : hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
        }
        String second = parts.group("second");
        String nanos = parts.group("nanos");
        return LocalTime.of(
                hour,
                Integer.parseInt(parts.group("minute")),
                second == null ? 0 : Integer.parseInt(second),
                nanos == null ? 0 : Integer.parseInt((nanos + "00000000").substring(0, 9)));
    }

    /** The usual case, with no string made: {@code 2024-03-04}. */
    public static @Nullable LocalDate quickDate(char[] chars, int from) {
        int year = digits(chars, from, 4);
        int month = digits(chars, from + 5, 2);
        int day = digits(chars, from + 8, 2);
        if (year < 0 || chars[from + 4] != '-' || chars[from + 7] != '-') {
            return null;
        }
        try {
            return LocalDate.of(year, month, day);
        } catch (DateTimeException noSuchDate) {
            return null;
        }
    }

    /** The usual case, with no string made: {@code 2024-03-04 09:30:00}, with or without a fraction. */
    public static @Nullable LocalDateTime quickDateTime(char[] chars, int from, int to) {
        int places = to - from - "2024-03-04 09:30:00.".length();
        if (places != -1 && (places < 1 || places > 9 || chars[from + 19] != '.')) {
            return null;
        }
        LocalDate date = quickDate(chars, from);
        char gap = chars[from + 10];
        int hour = digits(chars, from + 11, 2);
        int minute = digits(chars, from + 14, 2);
        int second = digits(chars, from + 17, 2);
        int nanos = digits(chars, from + 20, places);
        if (date == null
                || (gap != ' ' && gap != 'T')
                || chars[from + 13] != ':'
                || chars[from + 16] != ':'
                || (hour | minute | second | nanos) < 0
                || hour > 23
                || minute > 59
                || second > 59) {
            return null;
        }
        for (int place = places; nanos != 0 && place < 9; place++) {
            nanos *= 10;
        }
        return date.atTime(hour, minute, second, nanos);
    }

    /** Negative unless all are digits. */
    static int digits(char[] chars, int from, int count) {
        int value = 0;
        for (int at = from; at < from + count; at++) {
            int digit = chars[at] - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            value = value * 10 + digit;
        }
        return value;
    }
}
