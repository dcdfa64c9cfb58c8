package io.clusterboost.ignite;

/**
 * One run of a task or a chain step on one node.
 *
 * @param order sorts runs across nodes: it is higher than that of whatever led to this run, whatever the clocks say
 */
public record TaskRun(String trackingId, Class<?> taskClass, ClusterNode node, long order) {}
