package io.clusterboost.ignite;

/** Another node has gone from {@link Cluster#getNodes()}. It may be only cut off, and still running. */
public record NodeLeftEvent(ClusterNode node) {}
