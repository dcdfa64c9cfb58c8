package io.clusterboost.scheduler.internal.timetable;

import io.clusterboost.scheduler.internal.store.Run;
import io.clusterboost.scheduler.internal.store.TaskRecord;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.springframework.util.Assert;

/**
 * A fixed rate or a fixed delay. The start counts only for a task with no record, so that no restart breaks the rhythm.
 */
public record IntervalTimetable(long start, Duration interval, boolean fromEnd) implements Timetable {

    public IntervalTimetable {
        Assert.isTrue(
                TimeUnit.MILLISECONDS.convert(interval) > 0,
                () -> "A fixed rate or delay must be 1 ms or more, not " + interval);
    }

    @Override
    public String describe() {
        return (fromEnd ? "delay " : "rate ") + interval;
    }

    @Override
    public long first(long now) {
        return Math.max(start, now);
    }

    @Override
    public long after(TaskRecord record, long floor) {
        long step = interval.toMillis();
        return floor < record.next() ? record.next() : plus(floor - (floor - record.next()) % step, step);
    }

    @Override
    public long afterRun(TaskRecord record, Run run) {
        return fromEnd ? plus(run.finished(), interval.toMillis()) : record.next();
    }

    private static long plus(long instant, long millis) {
        return millis >= NEVER - instant ? NEVER : instant + millis;
    }
}
