package io.clusterboost.scheduler.internal.timetable;

import io.clusterboost.scheduler.internal.store.Run;
import io.clusterboost.scheduler.internal.store.TaskRecord;
import java.time.Instant;

/** The instants of one schedule, in epoch milliseconds. It keeps no state: where the series stands is in the record. */
public interface Timetable {

    long NEVER = TaskRecord.NEVER;

    /** An instant beyond the range of milliseconds never comes. */
    static long millis(Instant instant) {
        return instant.isAfter(Instant.ofEpochMilli(NEVER)) ? NEVER : instant.toEpochMilli();
    }

    /** The schedule in words. It is part of the task's name, so it must be the same on every node. */
    String describe();

    /** The first instant of a task that has no record. */
    long first(long now);

    /** The first instant after {@code floor}, in the series that runs through the record's next instant. */
    long after(TaskRecord record, long floor);

    /** The instant that follows a scheduled run which has ended. */
    default long afterRun(TaskRecord record, Run run) {
        return record.next();
    }

    /** Whether the next instant is known only once a run has ended. */
    default boolean fromEnd() {
        return false;
    }

    /** The record of a task that has none. */
    default TaskRecord begin(TaskRecord unplanned, long now) {
        return unplanned.startingAt(first(now));
    }

    /** False for a stored instant that the schedule has lost since, without notice. */
    default boolean includes(long instant) {
        return true;
    }

    /** Whether it runs the application's code, which may throw or never return. */
    default boolean isForeign() {
        return false;
    }

    /**
     * Squares a record that another node or release has left with what this node was told.
     *
     * @param since instants after this are owed, even if the record does not have them
     */
    default TaskRecord revise(TaskRecord record, long since) {
        return record;
    }

    /** The last instant, where that is known without a record. */
    default long end() {
        return NEVER;
    }
}
