package io.clusterboost.scheduler.internal.fires;

/**
 * What a run on this node has thrown. The store keeps only that it failed, since a message may hold a secret.
 *
 * @param scheduled when the run was due, in milliseconds on the store's clock
 */
public record TaskFailure(String task, long scheduled, long started, Throwable thrown) {}
