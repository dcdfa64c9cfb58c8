package io.clusterboost.scheduler.internal.timetable;

import io.clusterboost.scheduler.internal.store.TaskRecord;
import java.time.Duration;

/**
 * An interval that never passes, such as {@code fixedDelay = Long.MAX_VALUE}, which is a known way to say "once after
 * start-up". It keeps the interval's name and has no end, so that it stays listed and can be run on request.
 */
public record StartUpTimetable(String describe, OneShotTimetable once) implements Timetable {

    private static final Duration ENDLESS = Duration.ofDays(36_500);

    /** Any other timetable is returned as it is. */
    public static Timetable ifEndless(Timetable timetable, long now, Duration catchUp) {
        return timetable instanceof IntervalTimetable series
                        && series.interval().compareTo(ENDLESS) >= 0
                ? new StartUpTimetable(
                        series.describe(), OneShotTimetable.afterStartUp(series.first(now), now, catchUp))
                : timetable;
    }

    @Override
    public long first(long now) {
        return once.first(now);
    }

    @Override
    public long after(TaskRecord record, long floor) {
        return NEVER;
    }

    @Override
    public TaskRecord revise(TaskRecord record, long since) {
        return once.revise(record, since);
    }
}
