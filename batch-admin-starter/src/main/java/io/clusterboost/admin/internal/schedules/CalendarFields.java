package io.clusterboost.admin.internal.schedules;

import io.clusterboost.scheduler.internal.timetable.WallTimes;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.Predicate;

/** The wall times that a {@link ScheduleExpression} matches. */
final class CalendarFields implements WallTimes {

    /** The rarest day, such as a fifth Monday in February, comes again within this many years. */
    private static final int YEARS_TO_TRY = 41;

    private final BitSet seconds;
    private final BitSet minutes;
    private final BitSet hours;
    private final BitSet months;
    private final BitSet years;
    private final Predicate<LocalDate> days;

    CalendarFields(ScheduleExpression expression) {
        this.seconds = CalendarField.SECOND.valuesOrStep(expression.second());
        this.minutes = CalendarField.MINUTE.valuesOrStep(expression.minute());
        this.hours = CalendarField.HOUR.valuesOrStep(expression.hour());
        this.months = CalendarField.MONTH.values(expression.month());
        this.years = CalendarField.YEAR.values(expression.year());
        this.days = days(expression.dayOfMonth(), expression.dayOfWeek());
    }

    @Override
    public Optional<LocalDateTime> after(LocalDateTime time) {
        LocalDateTime from = time.truncatedTo(ChronoUnit.SECONDS).plusSeconds(1);
        return years.stream()
                .filter(year -> year >= from.getYear())
                .limit(YEARS_TO_TRY)
                .mapToObj(year -> firstIn(year, from))
                .flatMap(Optional::stream)
                .findFirst();
    }

    @Override
    public boolean inEveryHour() {
        return hours.cardinality() == 24;
    }

    private Optional<LocalDateTime> firstIn(int year, LocalDateTime from) {
        LocalDateTime at =
                year == from.getYear() ? from : LocalDate.of(year, 1, 1).atStartOfDay();
        for (; at.getYear() == year; at = at.toLocalDate().plusDays(1).atStartOfDay()) {
            if (months.get(at.getMonthValue()) && days.test(at.toLocalDate())) {
                Optional<LocalTime> time = timeFrom(at.toLocalTime());
                if (time.isPresent()) {
                    return Optional.of(at.with(time.get()));
                }
            }
        }
        return Optional.empty();
    }

    private Optional<LocalTime> timeFrom(LocalTime from) {
        for (int hour = hours.nextSetBit(from.getHour()); hour >= 0; hour = hours.nextSetBit(hour + 1)) {
            boolean sameHour = hour == from.getHour();
            int minute = minutes.nextSetBit(sameHour ? from.getMinute() : 0);
            for (; minute >= 0; minute = minutes.nextSetBit(minute + 1)) {
                int second = seconds.nextSetBit(sameHour && minute == from.getMinute() ? from.getSecond() : 0);
                if (second >= 0) {
                    return Optional.of(LocalTime.of(hour, minute, second));
                }
            }
        }
        return Optional.empty();
    }

    /** Where both fields are set, either may match. */
    private static Predicate<LocalDate> days(String dayOfMonth, String dayOfWeek) {
        BitSet weekdays = CalendarField.WEEKDAY.values(dayOfWeek);
        if (weekdays.get(0)) {
            weekdays.set(7);
        }
        Predicate<LocalDate> byWeekday =
                date -> weekdays.get(date.getDayOfWeek().getValue());
        if (CalendarField.isAny(dayOfMonth)) {
            return byWeekday;
        }
        Predicate<LocalDate> byDay = DaysOfMonth.parse(dayOfMonth);
        return CalendarField.isAny(dayOfWeek) ? byDay : byDay.or(byWeekday);
    }
}
