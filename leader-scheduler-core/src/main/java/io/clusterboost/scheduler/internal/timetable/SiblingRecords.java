package io.clusterboost.scheduler.internal.timetable;

import io.clusterboost.scheduler.internal.store.TaskRecord;
import java.util.List;

/**
 * The records of one method or job under schedules that this node does not have: those of the release before, or after. A
 * task goes on where they left off, so that a deploy which edits a schedule, or its rollback, neither doubles nor loses an
 * instant.
 */
public record SiblingRecords(List<TaskRecord> records) {

    public static final SiblingRecords NONE = new SiblingRecords(List.of());

    public boolean isRunning() {
        return records.stream().anyMatch(TaskRecord::isRunning);
    }

    /** The latest instant that any of them has claimed, or 0. */
    public long last() {
        return records.stream().mapToLong(TaskRecord::last).max().orElse(0);
    }

    /** The first record of a task: from now, or from earlier if a sibling has a fire that is still owed. */
    public TaskRecord plan(TaskSpec task, TaskRecord unplanned, long now) {
        boolean owed = records.stream().anyMatch(record -> record.next() <= now && record.next() > last());
        long since = owed ? Math.max(last(), now - task.options().catchUp().toMillis()) : now;
        long pausedUntil =
                records.stream().mapToLong(TaskRecord::pausedUntil).max().orElse(0);
        return FireRules.plan(task.timetable(), unplanned, since).withPausedUntil(unplanned.pauseEnd(pausedUntil));
    }
}
