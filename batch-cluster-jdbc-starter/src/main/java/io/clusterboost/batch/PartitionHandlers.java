package io.clusterboost.batch;

import org.springframework.batch.core.partition.PartitionHandler;

/**
 * Moves a stock partitioned step to the cluster: each partition runs the named worker step on some node. Such a step is
 * not fenced. A lost worker fails it, and the job restarts by itself only with {@code batch.jobs.NAME.resume=true}.
 */
public interface PartitionHandlers {

    /**
     * A handler for {@code StepBuilder.partitioner(...).partitionHandler(...)}.
     *
     * @param workerStep the name of a {@code Step} bean that the nodes have
     * @param gridSize passed to the partitioner
     */
    PartitionHandler forWorkerStep(String workerStep, int gridSize);
}
