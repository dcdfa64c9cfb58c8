package io.clusterboost.audit;

/**
 * One run of a task or a chain step on one node.
 *
 * @param order sorts runs by their start, and puts a cause before its effect even where the nodes' clocks differ
 */
public record AuditItem(
        String id, String trackingId, String nodeId, String nodeName, long order, AuditTaskInfo taskInfo) {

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
}
