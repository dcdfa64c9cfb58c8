package io.clusterboost.audit;

/** How a run stands. */
public enum AuditStatus {
    RUNNING,
    SUCCEEDED,
    FAILED,
    /** The node left the cluster before it told how the run ended. */
    NODE_LEFT
}
