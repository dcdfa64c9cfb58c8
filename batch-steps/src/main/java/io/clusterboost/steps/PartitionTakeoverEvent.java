package io.clusterboost.steps;

/**
 * Published on the manager when a lost worker's partition is freed to continue elsewhere.
 *
 * @param rowsCommitted the rows of the partition that are behind its checkpoint
 */
public record PartitionTakeoverEvent(
        String jobName, String stepName, int partition, String fromNode, long rowsCommitted) {}
