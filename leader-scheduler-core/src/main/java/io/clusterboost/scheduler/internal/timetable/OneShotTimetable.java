package io.clusterboost.scheduler.internal.timetable;

import io.clusterboost.scheduler.internal.store.TaskRecord;
import java.time.Duration;

/**
 * One instant. Nodes often work it out from their own start, so they need not agree on it.
 *
 * @param coveredSince a fire at or after this time, by any node, was this one
 */
public record OneShotTimetable(long instant, long coveredSince, String describe, long end) implements Timetable {

    private static final Duration ENDLESS = Duration.ofDays(36_500);

    public OneShotTimetable(long instant, long coveredSince) {
        this(instant, coveredSince, "once", instant);
    }

    /** A one-shot that counts from start-up: nodes that start within a catch-up time of its fire share that fire. */
    public static OneShotTimetable afterStartUp(long instant, long now, Duration catchUp) {
        return new OneShotTimetable(instant, now - catchUp.toMillis());
    }

    /**
     * An interval that never passes, such as {@code fixedDelay = Long.MAX_VALUE}, is a known way to say "once after
     * start-up". It keeps its name and has no end, so that it stays listed and can be run on request. Any other timetable
     * is returned as it is.
     */
    public static Timetable ifEndless(Timetable timetable, long now, Duration catchUp) {
        return timetable instanceof IntervalTimetable series
                        && series.interval().compareTo(ENDLESS) >= 0
                ? new OneShotTimetable(series.first(now), now - catchUp.toMillis(), series.describe(), NEVER)
                : timetable;
    }

    @Override
    public long first(long now) {
        return instant;
    }

    @Override
    public long after(TaskRecord record, long floor) {
        return NEVER;
    }

    @Override
    public TaskRecord revise(TaskRecord record, long since) {
        boolean covered = record.last() >= Math.min(instant, coveredSince)
                || (record.origin() == instant && record.next() == NEVER);
        return covered ? record : record.startingAt(instant);
    }
}
