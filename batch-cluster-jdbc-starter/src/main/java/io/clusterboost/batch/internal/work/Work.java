package io.clusterboost.batch.internal.work;

import io.clusterboost.steps.spi.Assignment;
import org.jspecify.annotations.Nullable;

/** What a manager asks of another node. It carries names and ids, and the node finds the rest itself. */
public sealed interface Work {

    /** To put a crew on a parallel step. */
    record ParallelCrew(Assignment assignment, @Nullable String requiredVersion) implements Work {}

    /** To run one partition of a stock partitioned step, under the manager's claim on the job. */
    record StockPartition(
            String jobName,
            String workerStep,
            @Nullable String requiredVersion,
            long stepExecutionId,
            String ownerKey,
            String token)
            implements Work {}
}
