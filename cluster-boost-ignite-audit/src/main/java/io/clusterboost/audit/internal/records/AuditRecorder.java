package io.clusterboost.audit.internal.records;

import io.clusterboost.audit.AuditItem;
import io.clusterboost.audit.AuditStatus;
import io.clusterboost.ignite.TaskListener;
import io.clusterboost.ignite.TaskRun;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Makes a record when a task starts, and completes it when the task ends. */
public final class AuditRecorder implements TaskListener {

    private final AuditWriter writer;
    private final Set<String> running = ConcurrentHashMap.newKeySet();

    public AuditRecorder(AuditWriter writer) {
        this.writer = writer;
    }

    @Override
    public Ending started(TaskRun run) {
        AuditItem item = AuditItems.of(run, AuditStatus.RUNNING);
        running.add(item.id());
        boolean accepted = writer.write(item, true);
        return failure -> {
            try {
                writer.write(AuditItems.ended(item, failure), !accepted);
            } finally {
                running.remove(item.id());
            }
        };
    }

    /** A task that takes its node down at once leaves no record of its own. */
    @Override
    public void unanswered(List<TaskRun> runs) {
        writer.writeUnanswered(runs.stream()
                .map(run -> AuditItems.of(run, AuditStatus.NODE_LEFT))
                .toList());
    }

    /** Once it is false, the writer has the record's end. */
    public boolean isRunning(String id) {
        return running.contains(id);
    }
}
