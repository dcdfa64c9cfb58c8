package io.clusterboost.scheduler.internal.timetable;

import io.clusterboost.scheduler.internal.store.TaskRecord;
import java.time.Duration;

/**
 * One instant. Nodes often work it out from their own start, so they need not agree on it.
 *
 * @param coveredSince a fire at or after this time, by any node, was this one
 */
public record OneShotTimetable(long instant, long coveredSince) implements Timetable {

    /** A one-shot that counts from start-up: nodes that start within a catch-up time of its fire share that fire. */
    public static OneShotTimetable afterStartUp(long instant, long now, Duration catchUp) {
        return new OneShotTimetable(instant, now - catchUp.toMillis());
    }

    @Override
    public String describe() {
        return "once";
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

    @Override
    public long end() {
        return instant;
    }
}
