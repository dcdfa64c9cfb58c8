package io.clusterboost.ignite;

/**
 * This node has restarted Ignite, after a network cut, a freeze or a failure. It dropped the entries that it held, so
 * whatever was written to repositories on its side of a cut is lost.
 */
public record ClusterRejoinedEvent(String reason) {}
