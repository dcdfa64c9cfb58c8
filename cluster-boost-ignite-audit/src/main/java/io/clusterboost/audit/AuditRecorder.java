package io.clusterboost.audit;

import io.clusterboost.ignite.TaskListener;
import io.clusterboost.ignite.TaskRun;
import java.time.Instant;
import java.util.UUID;

/** Makes a record when a task starts, and completes it when the task ends. */
record AuditRecorder(AuditWriter writer) implements TaskListener {

    @Override
    public Ending started(TaskRun run) {
        AuditItem item = itemOf(run, AuditStatus.RUNNING);
        boolean indexed = writer.write(item, true);
        return failure -> writer.write(item.with(item.taskInfo().endedWith(failure)), !indexed);
    }

    /** A task that takes its node down at once leaves no record of its own. */
    @Override
    public void unanswered(TaskRun run) {
        writer.write(itemOf(run, AuditStatus.NODE_LEFT), true);
    }

    private static AuditItem itemOf(TaskRun run, AuditStatus status) {
        return new AuditItem(
                UUID.randomUUID().toString(),
                run.trackingId(),
                run.node().id(),
                run.node().name(),
                run.order(),
                new AuditTaskInfo(run.taskClass().getName(), status, Instant.now(), null, null));
    }
}
