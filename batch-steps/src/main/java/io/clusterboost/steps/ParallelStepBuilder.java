package io.clusterboost.steps;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.listener.StepExecutionListener;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.util.Assert;

/** The options of a parallel step. None is needed. */
public final class ParallelStepBuilder {

    private final String name;
    private final Pipeline<?, ?> pipeline;
    private final StepServices services;
    private final List<StepExecutionListener> listeners = new ArrayList<>();
    private @Nullable PlatformTransactionManager transactionManager;
    private int chunkSize;
    private int partitions;

    ParallelStepBuilder(String name, Pipeline<?, ?> pipeline, StepServices services) {
        this.name = name;
        this.pipeline = pipeline;
        this.services = services;
    }

    /** Fixes the rows per transaction. Default: {@code batch.chunk.size}, else chunks size themselves. */
    public ParallelStepBuilder chunkSize(int rows) {
        Assert.isTrue(rows > 0, () -> "The chunk size of step '%s' must be at least 1".formatted(name));
        this.chunkSize = rows;
        return this;
    }

    /** How many partitions to plan; they still split when workers are idle. Default: one per slot in the cluster. */
    public ParallelStepBuilder partitions(int count) {
        Assert.isTrue(count > 0, () -> "Step '%s' needs at least 1 partition".formatted(name));
        this.partitions = count;
        return this;
    }

    /** Names the transaction manager that a writer of your own joins, which makes the step exactly-once. */
    public ParallelStepBuilder transactionManager(PlatformTransactionManager manager) {
        this.transactionManager = manager;
        return this;
    }

    /** Adds a listener, which runs on the manager alone. */
    public ParallelStepBuilder listener(StepExecutionListener listener) {
        listeners.add(listener);
        return this;
    }

    public ParallelStep build() {
        ParallelStep step = new ParallelStep(
                new StepDefinition(name, pipeline, transactionManager, chunkSize, partitions), services);
        listeners.forEach(step::registerStepExecutionListener);
        return step;
    }
}
