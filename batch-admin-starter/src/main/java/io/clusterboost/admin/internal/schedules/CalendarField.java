package io.clusterboost.admin.internal.schedules;

import io.clusterboost.admin.AdminException;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import org.springframework.util.StringUtils;

/**
 * The grammar of one field of a {@link ScheduleExpression}: a star, or a list of values and of ranges, which may wrap.
 *
 * @param names of the values from the lowest on
 */
record CalendarField(String name, int lowest, int highest, List<String> names, String allowed) {

    static final CalendarField SECOND = clock("second", 59);
    static final CalendarField MINUTE = clock("minute", 59);
    static final CalendarField HOUR = clock("hour", 23);
    static final CalendarField DAY = new CalendarField(
            "dayOfMonth", 1, 31, List.of(), "1 to 31, -7 to -1, Last, and 1st to 5th or Last with a weekday");
    static final CalendarField MONTH = new CalendarField(
            "month",
            1,
            12,
            List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"),
            "1 to 12 and Jan to Dec");
    static final CalendarField WEEKDAY = new CalendarField(
            "dayOfWeek", 0, 7, List.of("sun", "mon", "tue", "wed", "thu", "fri", "sat"), "0 to 7 and Sun to Sat");
    static final CalendarField YEAR = new CalendarField("year", 1000, 9999, List.of(), "years of four digits");

    private static final int LONGEST = 200;

    private static CalendarField clock(String name, int highest) {
        return new CalendarField(name, 0, highest, List.of(), "0 to " + highest + ", or a step such as */5");
    }

    static boolean isAny(String text) {
        return text.strip().equals("*");
    }

    BitSet values(String text) {
        BitSet values = new BitSet();
        if (isAny(text)) {
            values.set(lowest, highest + 1);
            return values;
        }
        for (String term : terms(text)) {
            String[] ends = term.split("\\s*-\\s*", 2);
            int from = value(ends[0], text);
            int to = value(ends[ends.length - 1], text);
            if (from > to && equals(YEAR)) {
                throw refusal(text);
            }
            values.set(from, (from <= to ? to : highest) + 1);
            values.set(lowest, from <= to ? lowest : to + 1);
        }
        return values;
    }

    /** For the fields of a time of day, which may also be a first value and a step. */
    BitSet valuesOrStep(String text) {
        if (!text.contains("/")) {
            return values(text);
        }
        String[] parts = text.strip().split("\\s*/\\s*", 2);
        if (!parts[1].matches("[1-9]\\d?") || Integer.parseInt(parts[1]) > highest + 1) {
            throw refusal(text);
        }
        BitSet values = new BitSet();
        int step = Integer.parseInt(parts[1]);
        for (int each = isAny(parts[0]) ? lowest : value(parts[0], text); each <= highest; each += step) {
            values.set(each);
        }
        return values;
    }

    List<String> terms(String text) {
        if (text.length() > LONGEST) {
            throw AdminException.badRequest(
                    "scheduleExpression.%s may have at most %d characters".formatted(name, LONGEST));
        }
        return List.of(text.strip().toLowerCase(Locale.ROOT).split("\\s*,\\s*", -1));
    }

    int value(String word, String text) {
        int value = word.matches("\\d{1,4}") ? Integer.parseInt(word) : lowest + names.indexOf(word);
        if (value < lowest || value > highest) {
            throw refusal(text);
        }
        return value;
    }

    AdminException refusal(String text) {
        return AdminException.badRequest("scheduleExpression.%s is '%s'. It takes *, or lists and ranges of %s."
                .formatted(name, StringUtils.truncate(text, LONGEST), allowed));
    }
}
