package io.clusterboost.admin.internal.schedules;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code dayOfMonth} of a {@link ScheduleExpression}, whose values depend on the month. */
final class DaysOfMonth {

    private static final String DAY =
            "\\d{1,2}|-[1-7]|(?:1st|2nd|3rd|4th|5th|last) +(?:sun|mon|tue|wed|thu|fri|sat)|last";
    private static final Pattern TERM = Pattern.compile("(" + DAY + ")(?: *- *(" + DAY + "))?");

    private DaysOfMonth() {}

    static Predicate<LocalDate> parse(String text) {
        List<Predicate<LocalDate>> terms = CalendarField.DAY.terms(text).stream()
                .map(term -> term(term, text))
                .toList();
        return date -> terms.stream().anyMatch(term -> term.test(date));
    }

    private static Predicate<LocalDate> term(String term, String text) {
        Matcher ends = TERM.matcher(term);
        if (!ends.matches()) {
            throw CalendarField.DAY.refusal(text);
        }
        ToIntFunction<LocalDate> first = day(ends.group(1), text);
        ToIntFunction<LocalDate> last = ends.group(2) == null ? first : day(ends.group(2), text);
        boolean numbered = term.matches("\\d+ *- *\\d+");
        return date -> {
            int from = first.applyAsInt(date);
            int to = last.applyAsInt(date);
            int day = date.getDayOfMonth();
            // 30-2 wraps in February too, while 30-Last is then empty.
            boolean wraps = from > to && (numbered || from <= date.lengthOfMonth());
            return wraps ? (day >= from || day <= to) : (day >= from && day <= to);
        };
    }

    /** The day in a date's month. One that the month lacks lies beyond its end. */
    private static ToIntFunction<LocalDate> day(String word, String text) {
        if (word.equals("last") || word.startsWith("-")) {
            int back = word.equals("last") ? 0 : Integer.parseInt(word);
            return date -> date.lengthOfMonth() + back;
        }
        int space = word.lastIndexOf(' ');
        if (space < 0) {
            int day = CalendarField.DAY.value(word, text);
            return date -> day;
        }
        DayOfWeek weekday = DayOfWeek.SUNDAY.plus(CalendarField.WEEKDAY.value(word.substring(space + 1), text));
        if (word.startsWith("last")) {
            return date -> date.with(TemporalAdjusters.lastInMonth(weekday)).getDayOfMonth();
        }
        int weeks = word.charAt(0) - '1';
        return date -> date.with(TemporalAdjusters.firstInMonth(weekday)).getDayOfMonth() + 7 * weeks;
    }
}
