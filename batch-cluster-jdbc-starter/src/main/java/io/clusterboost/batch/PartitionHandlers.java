package io.clusterboost.batch;

import io.clusterboost.jdbc.Internal;
import java.util.function.BiFunction;
import org.springframework.batch.core.partition.PartitionHandler;
import org.springframework.util.Assert;

/**
 * Moves a stock partitioned step to the cluster: each partition runs the named worker step on some node. Such a step is
 * not fenced. A lost worker fails it, and the job restarts by itself only with {@code batch.jobs.NAME.resume=true}.
 */
public final class PartitionHandlers {

    private final BiFunction<String, Integer, PartitionHandler> byStepAndGridSize;

    @Internal
    public PartitionHandlers(BiFunction<String, Integer, PartitionHandler> byStepAndGridSize) {
        this.byStepAndGridSize = byStepAndGridSize;
    }

    /**
     * A handler for {@code StepBuilder.partitioner(...).partitionHandler(...)}.
     *
     * @param workerStep the name of a {@code Step} bean that the nodes have
     * @param gridSize passed to the partitioner
     */
    public PartitionHandler forWorkerStep(String workerStep, int gridSize) {
        Assert.hasText(workerStep, "The worker step needs a name");
        Assert.isTrue(gridSize > 0, "The grid size must be at least 1");
        return byStepAndGridSize.apply(workerStep, gridSize);
    }
}
