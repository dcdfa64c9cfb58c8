package io.clusterboost.scheduler;

/** The instants of one schedule, in epoch milliseconds. It keeps no state: where the series stands is in the record. */
interface Timetable {

    long NEVER = Long.MAX_VALUE;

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

    /** Squares a record that another node or release has left with what this node was told. */
    default TaskRecord revise(TaskRecord record, long now) {
        return record;
    }

    /** The last instant, where that is known without a record. */
    default long end() {
        return NEVER;
    }
}
