package io.clusterboost.ignite;

/**
 * A node's lease has ended for good: it ran out, or the node shut down. Every node that learns of it gets the event,
 * also the node concerned if it wakes from a freeze; by then that one has a new id.
 */
public record NodeDeclaredDeadEvent(ClusterNode node) {}
