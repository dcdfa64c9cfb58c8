package io.clusterboost.scheduler.internal.quartz;

import java.time.Duration;
import java.util.Date;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TimeZone;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.quartz.Calendar;
import org.quartz.CalendarIntervalScheduleBuilder;
import org.quartz.CronScheduleBuilder;
import org.quartz.DailyTimeIntervalScheduleBuilder;
import org.quartz.DateBuilder.IntervalUnit;
import org.quartz.ScheduleBuilder;
import org.quartz.SimpleScheduleBuilder;
import org.quartz.TimeOfDay;
import org.quartz.TriggerBuilder;
import org.quartz.impl.calendar.DailyCalendar;
import org.quartz.impl.calendar.HolidayCalendar;
import org.quartz.impl.calendar.MonthlyCalendar;
import org.quartz.impl.calendar.WeeklyCalendar;
import org.quartz.spi.OperableTrigger;

/** Makes up Quartz triggers and stacks of calendars. */
@SuppressWarnings("JavaUtilDate")
record QuartzCases(Random random) {

    enum Kind {
        CRON,
        SIMPLE,
        CALENDAR_INTERVAL,
        DAILY
    }

    @SafeVarargs
    final <T> T oneOf(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    TimeZone zone() {
        return TimeZone.getTimeZone(oneOf("UTC", "Europe/Berlin", "America/New_York", "Australia/Lord_Howe"));
    }

    ScheduleBuilder<?> schedule(Kind kind, boolean counted) {
        int repeats = counted ? random.nextInt(12) : -1;
        return switch (kind) {
            case CRON ->
                CronScheduleBuilder.cronSchedule(oneOf(
                                "0 0 9 * * ?",
                                "0 30 2 * * ?",
                                "0 0/20 * * * ?",
                                "15 10 */5 ? * MON-FRI",
                                "0 0 12 L * ?",
                                "0 0 11 ? * 6#3"))
                        .inTimeZone(zone());
            case SIMPLE ->
                SimpleScheduleBuilder.simpleSchedule()
                        .withIntervalInMinutes(oneOf(17, 60, 430, 1440))
                        .withRepeatCount(repeats);
            case CALENDAR_INTERVAL ->
                CalendarIntervalScheduleBuilder.calendarIntervalSchedule()
                        .withInterval(
                                random.nextInt(1, 4),
                                oneOf(IntervalUnit.HOUR, IntervalUnit.DAY, IntervalUnit.WEEK, IntervalUnit.MONTH))
                        .preserveHourOfDayAcrossDaylightSavings(random.nextBoolean())
                        .inTimeZone(zone());
            case DAILY ->
                DailyTimeIntervalScheduleBuilder.dailyTimeIntervalSchedule()
                        .startingDailyAt(TimeOfDay.hourAndMinuteOfDay(random.nextInt(6, 10), 0))
                        .endingDailyAt(TimeOfDay.hourAndMinuteOfDay(random.nextInt(12, 20), 0))
                        .onDaysOfTheWeek(oneOf(Set.of(2, 3, 4, 5, 6), Set.of(1, 2, 3, 4, 5, 6, 7), Set.of(4)))
                        .withIntervalInMinutes(oneOf(45, 60, 200))
                        .withRepeatCount(repeats);
        };
    }

    /** Up to three calendars, each on top of the last, or null. */
    Calendar calendars(long around) {
        Calendar stack = null;
        for (int depth = random.nextInt(4); depth > 0; depth--) {
            stack = switch (random.nextInt(4)) {
                case 0 ->
                    holidays(
                            stack,
                            around,
                            around + random.nextInt(1, 5) * Duration.ofDays(1).toMillis());
                case 1 -> officeHours(stack);
                case 2 -> new WeeklyCalendar(stack, zone());
                default -> {
                    MonthlyCalendar monthly = new MonthlyCalendar(stack, zone());
                    monthly.setDayExcluded(random.nextInt(1, 29), true);
                    yield monthly;
                }
            };
        }
        return stack;
    }

    static Calendar holidays(Calendar base, long... days) {
        HolidayCalendar holidays = new HolidayCalendar(base);
        LongStream.of(days).mapToObj(Date::new).forEach(holidays::addExcludedDate);
        return holidays;
    }

    static Calendar officeHours(Calendar base) {
        DailyCalendar hours = new DailyCalendar(base, "08:00", "18:00");
        hours.setInvertTimeRange(true);
        return hours;
    }

    /** A calendar interval always gets an end, since Quartz never stops looking if all its instants are excluded. */
    static OperableTrigger trigger(ScheduleBuilder<?> schedule, long start, Long end) {
        Date latest = schedule instanceof CalendarIntervalScheduleBuilder
                ? new Date(start + Duration.ofDays(800).toMillis())
                : null;
        return (OperableTrigger) TriggerBuilder.newTrigger()
                .startAt(new Date(start))
                .endAt(end == null ? latest : new Date(end))
                .withSchedule(schedule)
                .build();
    }

    /** What Quartz itself fires after {@code from}, by the calls that its store makes. */
    static LongStream firesOf(OperableTrigger trigger, Calendar calendar, long from) {
        OperableTrigger judge = (OperableTrigger) trigger.clone();
        return Stream.iterate(judge.computeFirstFireTime(calendar), Objects::nonNull, fired -> {
                    judge.triggered(calendar);
                    return judge.getNextFireTime();
                })
                .mapToLong(Date::getTime)
                .filter(instant -> instant > from);
    }
}
