package io.clusterboost.ignite;

/** Another node has appeared in {@link Cluster#getNodes()}: for the first time, or again after a cut or a freeze. */
public record NodeJoinedEvent(ClusterNode node) {}
