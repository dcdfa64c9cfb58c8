package io.clusterboost.audit;

/**
 * One run of a task or a chain step on one node.
 *
 * @param order sorts runs by their start, and puts a cause before its effect even where the nodes' clocks differ
 */
public record AuditItem(
        String id, String trackingId, String nodeId, String nodeName, long order, AuditTaskInfo taskInfo) {

    private static final int FAILURE_WEIGHT = 20;

    public String getId() {
        return id;
    }

    public String getTrackingId() {
        return trackingId;
    }

    public String getNodeId() {
        return nodeId;
    }

    public AuditTaskInfo getTaskInfo() {
        return taskInfo;
    }

    AuditItem notBefore(long earliest) {
        return new AuditItem(id, trackingId, nodeId, nodeName, Math.max(order, earliest), taskInfo);
    }

    /** How many records it counts as, for its size. */
    int weight() {
        return taskInfo.error() == null ? 1 : FAILURE_WEIGHT;
    }

    boolean isRunning() {
        return taskInfo.status() == AuditStatus.RUNNING;
    }

    /** What this record says once its node is known to have left. */
    AuditItem abandoned() {
        return isRunning() ? with(taskInfo.abandoned()) : this;
    }

    AuditItem with(AuditTaskInfo info) {
        return new AuditItem(id, trackingId, nodeId, nodeName, order, info);
    }
}
