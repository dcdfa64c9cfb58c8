package io.clusterboost.scheduler.internal.quartz;

import io.clusterboost.scheduler.internal.store.TaskRecord;
import io.clusterboost.scheduler.internal.timetable.OneShotTimetable;
import io.clusterboost.scheduler.internal.timetable.Timetable;
import java.time.Duration;
import java.util.Date;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.quartz.Calendar;
import org.quartz.CalendarIntervalTrigger;
import org.quartz.CronTrigger;
import org.quartz.DailyTimeIntervalTrigger;
import org.quartz.SimpleTrigger;
import org.quartz.impl.triggers.DailyTimeIntervalTriggerImpl;
import org.quartz.impl.triggers.SimpleTriggerImpl;
import org.quartz.spi.OperableTrigger;

/**
 * The instants of a Quartz trigger, less those that its calendar excludes. A trigger mostly starts when its node does,
 * so the series is counted from the record's origin instead.
 *
 * @param calendar gives the calendar as it is now, since the application may replace it
 * @param added when this node took the trigger over; a series that fired within the catch-up time before was this one
 * @param rescheduled whether it replaces another trigger at run time, and so begins a series of its own
 */
@SuppressWarnings("JavaUtilDate") // Quartz's own type.
record QuartzTimetable(
        OperableTrigger trigger,
        Supplier<Optional<Calendar>> calendar,
        long added,
        long catchUpMillis,
        boolean rescheduled)
        implements Timetable {

    private static final long SECOND_MILLIS = 1000;
    private static final long MINUTE_MILLIS = 60_000;

    /** Where Quartz too gives up looking for a time that a calendar includes. */
    private static final Duration HORIZON = Duration.ofDays(36_500);

    @Override
    public boolean isForeign() {
        return true;
    }

    @Override
    public String describe() {
        if (trigger instanceof CronTrigger cron) {
            // No zone: a trigger does not tell whether it was given one or took its node's.
            return "cron " + cron.getCronExpression();
        }
        if (trigger instanceof SimpleTrigger simple) {
            int repeats = simple.getRepeatCount();
            return repeats == 0
                    ? "once"
                    : "rate " + Duration.ofMillis(simple.getRepeatInterval())
                            + (repeats > 0 ? " x" + (repeats + 1L) : "");
        }
        if (trigger instanceof CalendarIntervalTrigger interval) {
            return "every " + interval.getRepeatInterval() + " " + interval.getRepeatIntervalUnit();
        }
        if (trigger instanceof DailyTimeIntervalTrigger daily) {
            return "daily %s to %s on %s, every %d %s"
                    .formatted(
                            daily.getStartTimeOfDay(),
                            daily.getEndTimeOfDay(),
                            new TreeSet<>(daily.getDaysOfWeek()),
                            daily.getRepeatInterval(),
                            daily.getRepeatIntervalUnit());
        }
        return "trigger";
    }

    @Override
    public long first(long now) {
        long start = start();
        if (trigger instanceof CronTrigger) {
            return includedAfter(seriesFrom(start <= added ? Math.min(start, now) : start), now);
        }
        // As Quartz does, a daily trigger looks from the second before its start.
        long beforeStart = start - (trigger instanceof DailyTimeIntervalTrigger ? SECOND_MILLIS : 1);
        return includedAfter(seriesFrom(start), start >= added - catchUpMillis ? beforeStart : now);
    }

    /** An interval counts from its start, even where its first instants are past or excluded. */
    @Override
    public TaskRecord begin(TaskRecord unplanned, long now) {
        long first = first(now);
        return unplanned
                .startingAt(isInterval() && start() > 0 ? start() : first)
                .withNext(first);
    }

    @Override
    public boolean includes(long instant) {
        return calendar.get().map(days -> days.isTimeIncluded(instant)).orElse(true);
    }

    @Override
    public long after(TaskRecord record, long floor) {
        Date end = trigger.getEndTime();
        long origin = isInterval() || isCounted() ? record.origin() : Math.min(record.origin(), floor);
        if (origin == NEVER || (end != null && end.getTime() < origin)) {
            return NEVER;
        }
        OperableTrigger series = seriesFrom(origin);
        if (trigger instanceof DailyTimeIntervalTrigger daily && isCounted()) {
            long instant = origin;
            for (int repeat = 0; repeat < daily.getRepeatCount() && instant <= floor; repeat++) {
                instant = includedAfter(series, instant);
            }
            return instant > floor ? instant : NEVER;
        }
        boolean postponed = !isInterval() && start() > added + MINUTE_MILLIS;
        return includedAfter(series, postponed ? Math.max(floor, start() - 1) : floor);
    }

    /** The calendar, the zone, the start or the end may have changed since the next instant was stored. */
    @Override
    public TaskRecord revise(TaskRecord record, long since) {
        if (trigger instanceof SimpleTrigger simple && simple.getRepeatCount() == 0) {
            long coveredSince = rescheduled ? added + 1 : Math.max(added, start()) - catchUpMillis;
            return new OneShotTimetable(start(), coveredSince).revise(record, since);
        }
        long free = Math.max(since, record.last());
        if (rescheduled && record.last() <= added && isInterval() && start() != record.origin()) {
            return begin(record, since);
        }
        if (hasMovedStart(record)) {
            return record.startingAt(start() > 0 ? start() : first(free))
                    .withNext(includedAfter(seriesFrom(start()), free));
        }
        boolean notBegun = record.last() < record.origin() && record.origin() > since && first(since) < record.next();
        TaskRecord revised = record.withNext(after(record, Math.min(record.next() - 1, free)));
        boolean ranOut = revised.next() == NEVER && record.next() == NEVER && record.last() < added - catchUpMillis;
        return notBegun || ranOut ? begin(record, since) : revised;
    }

    private long start() {
        return trigger.getStartTime().getTime();
    }

    /** Whether its instants depend on its start, rather than on the wall clock alone. */
    private boolean isInterval() {
        return !(trigger instanceof CronTrigger || trigger instanceof DailyTimeIntervalTrigger);
    }

    /** Such a trigger ends by counting its fires, not by their times. */
    private boolean isCounted() {
        return trigger instanceof DailyTimeIntervalTrigger daily && daily.getRepeatCount() >= 0;
    }

    /**
     * A trigger does not tell whether its start was given as a time or as a delay. One on a whole minute, well away from
     * this node's start, was given as a time, and moves the series if that does not run through it, or would fire before it.
     */
    private boolean hasMovedStart(TaskRecord record) {
        long start = start();
        boolean givenAsTime = start % MINUTE_MILLIS == 0 && Math.abs(start - added) > 2 * MINUTE_MILLIS;
        if (!givenAsTime
                || record.origin() == NEVER
                || !(trigger instanceof SimpleTrigger || trigger instanceof CalendarIntervalTrigger)) {
            return false;
        }
        Date end = trigger.getEndTime();
        long earlier = Math.min(start, record.origin());
        long later = Math.max(start, record.origin());
        if (end != null && later >= end.getTime()) {
            return false;
        }
        Date met = seriesFrom(earlier).getFireTimeAfter(new Date(later - 1));
        return start != record.origin()
                && (met == null || met.getTime() != later || (start > added && start > record.next()));
    }

    /** The trigger as it was before this node's scheduler counted any fire against it. */
    private OperableTrigger seriesFrom(long start) {
        OperableTrigger series = (OperableTrigger) trigger.clone();
        series.setStartTime(new Date(start));
        if (series instanceof SimpleTriggerImpl simple) {
            simple.setTimesTriggered(0);
        } else if (series instanceof DailyTimeIntervalTriggerImpl daily) {
            daily.setTimesTriggered(0);
        }
        return series;
    }

    /** Tries each instant, as Quartz's triggers do. The {@code getNextIncludedTime} of stacked calendars may not return. */
    private long includedAfter(OperableTrigger series, long floor) {
        Calendar days = calendar.get().orElse(null);
        // A daily trigger that is asked within a second of its day's end would lose its last instant.
        Date next =
                series.getFireTimeAfter(new Date(isInterval() ? floor : floor - Math.floorMod(floor, SECOND_MILLIS)));
        while (next != null && days != null && !days.isTimeIncluded(next.getTime())) {
            Date excluded = next;
            next = series.getFireTimeAfter(excluded);
            // A calendar interval stands still in the year in which Quartz gives up.
            if (excluded.getTime() - floor > HORIZON.toMillis()
                    || (next != null && next.getTime() == excluded.getTime())) {
                return NEVER;
            }
        }
        return next == null ? NEVER : next.getTime();
    }
}
