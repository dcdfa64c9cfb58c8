package io.clusterboost.scheduler;

import java.time.Duration;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.quartz.Calendar;
import org.quartz.CalendarIntervalTrigger;
import org.quartz.CronTrigger;
import org.quartz.DailyTimeIntervalTrigger;
import org.quartz.JobDetail;
import org.quartz.SimpleTrigger;
import org.quartz.impl.triggers.DailyTimeIntervalTriggerImpl;
import org.quartz.impl.triggers.SimpleTriggerImpl;
import org.quartz.spi.OperableTrigger;

/**
 * The instants of a Quartz trigger, less those that its calendar excludes. A trigger mostly starts when its node does,
 * so the series is counted from the record's origin instead.
 *
 * @param added when this node took the trigger over; a series that fired within the catch-up time before was this one
 */
@SuppressWarnings("JavaUtilDate") // Quartz's own type.
record QuartzTimetable(OperableTrigger trigger, @Nullable Calendar calendar, long added, long catchUpMillis)
        implements Timetable {

    /** Quartz's default for how late a fire may be before it counts as missed. */
    private static final Duration MISFIRE_THRESHOLD = Duration.ofMinutes(1);

    private static final long MINUTE_MILLIS = 60_000;

    /** Where Quartz too gives up looking for a time that a calendar includes. */
    private static final Duration HORIZON = Duration.ofDays(36_500);

    /** Honours what the job and the trigger say in Quartz's own terms. */
    static TaskOptions adapt(TaskOptions options, JobDetail job, OperableTrigger trigger) {
        int misfire = trigger.getMisfireInstruction();
        boolean skipsMissed = trigger instanceof SimpleTrigger
                ? misfire == SimpleTrigger.MISFIRE_INSTRUCTION_RESCHEDULE_NEXT_WITH_EXISTING_COUNT
                        || misfire == SimpleTrigger.MISFIRE_INSTRUCTION_RESCHEDULE_NEXT_WITH_REMAINING_COUNT
                : misfire == CronTrigger.MISFIRE_INSTRUCTION_DO_NOTHING;
        Duration catchUp =
                skipsMissed ? Collections.min(List.of(options.catchUp(), MISFIRE_THRESHOLD)) : options.catchUp();
        return new TaskOptions(
                options.name(),
                catchUp,
                options.repeatAfterCrash() || job.requestsRecovery(),
                options.interruptOnLoss());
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
        long start = trigger.getStartTime().getTime();
        boolean startsWithNode = !(trigger instanceof CronTrigger) && start >= added - catchUpMillis;
        boolean cronHasBegun = trigger instanceof CronTrigger && start <= added;
        return includedAfter(seriesFrom(cronHasBegun ? Math.min(start, now) : start), startsWithNode ? start - 1 : now);
    }

    @Override
    public long after(TaskRecord record, long floor) {
        Date end = trigger.getEndTime();
        if (record.origin() == NEVER || (end != null && end.getTime() < record.origin())) {
            return NEVER;
        }
        OperableTrigger series = seriesFrom(record.origin());
        if (trigger instanceof DailyTimeIntervalTrigger daily && daily.getRepeatCount() >= 0) {
            // This trigger ends by counting its fires, not by their times.
            long instant = record.origin();
            for (int repeat = 0; repeat < daily.getRepeatCount() && instant <= floor; repeat++) {
                instant = includedAfter(series, instant);
            }
            return instant > floor ? instant : NEVER;
        }
        long start = trigger.getStartTime().getTime();
        boolean postponed = trigger instanceof CronTrigger && start > added + MISFIRE_THRESHOLD.toMillis();
        return includedAfter(series, postponed ? Math.max(floor, start - 1) : floor);
    }

    @Override
    public TaskRecord revise(TaskRecord record, long now) {
        if (trigger instanceof SimpleTrigger simple && simple.getRepeatCount() == 0) {
            long instant = trigger.getStartTime().getTime();
            return new OneShotTimetable(instant, Math.max(added, instant) - catchUpMillis).revise(record, now);
        }
        if (hasMovedStart(record)) {
            long start = trigger.getStartTime().getTime();
            return record.startingAt(includedAfter(seriesFrom(start), now));
        }
        if (record.next() == NEVER) {
            return record.last() < added - catchUpMillis ? record.startingAt(first(now)) : record;
        }
        // The calendar, the zone, the start or the end may have changed since the next instant was stored.
        return record.withNext(after(record, record.next() - 1));
    }

    /**
     * A trigger does not tell whether its start was given as a time or as a delay. One on a whole minute, well away from
     * this node's start, was given as a time, and moves the series if that does not run through it.
     */
    private boolean hasMovedStart(TaskRecord record) {
        long start = trigger.getStartTime().getTime();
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
        return met == null || met.getTime() != later;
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

    private long includedAfter(OperableTrigger series, long floor) {
        Date next = series.getFireTimeAfter(new Date(floor));
        while (next != null && calendar != null && !calendar.isTimeIncluded(next.getTime())) {
            long resumes = Math.max(next.getTime(), calendar.getNextIncludedTime(next.getTime()) - 1);
            next = resumes - floor > HORIZON.toMillis() ? null : series.getFireTimeAfter(new Date(resumes));
        }
        return next == null ? NEVER : next.getTime();
    }
}
