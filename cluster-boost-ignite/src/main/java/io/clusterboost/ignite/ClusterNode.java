package io.clusterboost.ignite;

/**
 * One instance of the application.
 *
 * @param id unique to this run of the instance; replaced only after the node was declared dead
 * @param name for people: {@code cluster.node-name}
 */
public record ClusterNode(String id, String name) {}
