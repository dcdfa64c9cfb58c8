package io.clusterboost.ignite;

/**
 * This node has restarted Ignite, after a network cut, a freeze or a failure. Whatever was written to
 * repositories on its side of a cut may be lost.
 */
public record ClusterRejoinedEvent(String reason) {}
