package io.clusterboost.steps;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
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
    private RejectPolicy rejects = RejectPolicy.NONE;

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

    /** Sets up to this many bad rows aside, over all nodes and restarts. Default: the first bad row fails the step. */
    public ParallelStepBuilder rejectLimit(long rows) {
        Assert.isTrue(rows >= 0, () -> "The reject limit of step '%s' must not be negative".formatted(name));
        this.rejects = new RejectPolicy(rows, rejects.types(), rejects.sensitive());
        return this;
    }

    /** Adds an exception of your processor or writer that means a bad row. An outage is never one. */
    public ParallelStepBuilder rejectOn(Class<? extends Exception> type) {
        List<Class<? extends Exception>> types = new ArrayList<>(rejects.types());
        types.add(type);
        this.rejects = new RejectPolicy(rejects.limit(), List.copyOf(types), rejects.sensitive());
        return this;
    }

    /** Adds columns of the input whose values no reject, and no message about a bad row, may show. */
    public ParallelStepBuilder sensitive(String... columns) {
        List<String> all =
                Stream.concat(rejects.sensitive().stream(), Stream.of(columns)).toList();
        this.rejects = new RejectPolicy(rejects.limit(), rejects.types(), all);
        return this;
    }

    /** Adds a listener, which runs on the manager alone. */
    public ParallelStepBuilder listener(StepExecutionListener listener) {
        listeners.add(listener);
        return this;
    }

    public ParallelStep build() {
        ParallelStep step = new ParallelStep(
                new StepDefinition(name, pipeline, transactionManager, chunkSize, partitions, rejects), services);
        listeners.forEach(step::registerStepExecutionListener);
        return step;
    }
}
