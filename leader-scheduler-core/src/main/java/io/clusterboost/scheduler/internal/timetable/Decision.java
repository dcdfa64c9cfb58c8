package io.clusterboost.scheduler.internal.timetable;

import io.clusterboost.scheduler.internal.store.TaskRecord;

/** What the leader should do about one task. */
public sealed interface Decision {

    /** Nothing, until that time or a change. */
    record Wait(long until) implements Decision {}

    /** Store the record, and run nothing. {@code dropped} is the instant given up as too old, or 0. */
    record Skip(TaskRecord record, long dropped) implements Decision {}

    /** Store the record with a new run, and start that run. */
    record Start(TaskRecord record, long scheduled, int attempt, boolean requested) implements Decision {}
}
