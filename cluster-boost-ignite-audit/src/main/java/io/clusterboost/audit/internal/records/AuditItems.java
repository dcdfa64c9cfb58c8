package io.clusterboost.audit.internal.records;

import io.clusterboost.audit.AuditItem;
import io.clusterboost.audit.AuditStatus;
import io.clusterboost.audit.AuditTaskInfo;
import io.clusterboost.ignite.TaskRun;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** How a record comes about and changes. */
public final class AuditItems {

    private static final int FAILURE_WEIGHT = 20;

    private AuditItems() {}

    static AuditItem of(TaskRun run, AuditStatus status) {
        AuditTaskInfo info = new AuditTaskInfo(run.taskName(), status, Instant.now(), null, null);
        return new AuditItem(
                run.id(), run.trackingId(), run.node().id(), run.node().name(), run.order(), info);
    }

    static AuditItem ended(AuditItem item, @Nullable Throwable thrown) {
        return thrown == null
                ? with(item, AuditStatus.SUCCEEDED, Instant.now(), null)
                : with(item, AuditStatus.FAILED, Instant.now(), failureOf(thrown));
    }

    /** What the record says once its node is known to have left. */
    static AuditItem abandoned(AuditItem item) {
        return isRunning(item) ? with(item, AuditStatus.NODE_LEFT, null, null) : item;
    }

    static AuditItem notBefore(AuditItem item, long earliest) {
        long order = Math.max(item.order(), earliest);
        return new AuditItem(item.id(), item.trackingId(), item.nodeId(), item.nodeName(), order, item.taskInfo());
    }

    /** How many records it counts as, for its size. */
    public static int weight(AuditItem item) {
        return item.taskInfo().error() == null ? 1 : FAILURE_WEIGHT;
    }

    public static boolean isRunning(AuditItem item) {
        return item.taskInfo().status() == AuditStatus.RUNNING;
    }

    private static AuditItem with(
            AuditItem item, AuditStatus status, @Nullable Instant end, AuditTaskInfo.@Nullable Failure error) {
        AuditTaskInfo info = new AuditTaskInfo(
                item.taskInfo().beanName(), status, item.taskInfo().start(), end, error);
        return new AuditItem(item.id(), item.trackingId(), item.nodeId(), item.nodeName(), item.order(), info);
    }

    private static AuditTaskInfo.Failure failureOf(Throwable thrown) {
        StringWriter trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        return new AuditTaskInfo.Failure(
                thrown.getClass().getName(),
                thrown.getMessage() == null ? null : cut(thrown.getMessage()),
                thrown.getCause() == null ? null : cut(thrown.getCause().toString()),
                cut(trace.toString()));
    }

    private static String cut(String text) {
        return text.substring(0, Math.min(text.length(), AuditTaskInfo.Failure.LONGEST_TEXT));
    }
}
