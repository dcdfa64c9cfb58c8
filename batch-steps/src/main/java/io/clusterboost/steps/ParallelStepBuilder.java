package io.clusterboost.steps;

import io.clusterboost.steps.internal.crew.StepServices;
import io.clusterboost.steps.internal.definition.CallOptions;
import io.clusterboost.steps.internal.definition.Expectation;
import io.clusterboost.steps.internal.definition.Listeners;
import io.clusterboost.steps.internal.definition.Pipeline;
import io.clusterboost.steps.internal.definition.StepDefinition;
import io.clusterboost.steps.internal.event.Sending;
import io.clusterboost.steps.internal.manager.DefinedStep;
import io.clusterboost.steps.internal.reject.RejectPolicy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.listener.StepExecutionListener;
import org.springframework.batch.core.listener.StepListener;
import org.springframework.batch.core.listener.StepListenerFactoryBean;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.util.Assert;

/** The options of a parallel step. None is needed. */
public sealed class ParallelStepBuilder permits SendingStepBuilder {

    private final String name;
    private final Pipeline<?, ?> pipeline;
    private final StepServices services;
    private final List<StepListener> listeners = new ArrayList<>();
    private @Nullable PlatformTransactionManager transactionManager;
    private int chunkSize;
    private int partitions;
    private final List<Class<? extends Exception>> rejectTypes = new ArrayList<>();
    private final List<String> sensitive = new ArrayList<>();
    private ToLongFunction<JobValues> rejectLimit = job -> 0;
    private Predicate<JobValues> sequential = job -> false;
    private Predicate<JobValues> anyOrder = job -> false;
    private boolean alwaysSequential;
    private final List<Expectation> expectations = new ArrayList<>();
    private final List<PauseCheck> pauseChecks = new ArrayList<>();
    private boolean drainedTarget;
    private @Nullable Function<JobValues, ? extends AutoCloseable> context;
    private @Nullable Duration lockTimeout;
    private @Nullable RetryPolicy retryPolicy;
    private CallOptions calls = CallOptions.DEFAULT;

    @Nullable
    Sending sending;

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

    /**
     * How many partitions to plan; they still split when workers are idle. Default: one per slot in the cluster, and
     * fewer for small input.
     */
    public ParallelStepBuilder partitions(int count) {
        Assert.isTrue(count > 0, () -> "Step '%s' needs at least 1 partition".formatted(name));
        this.partitions = count;
        return this;
    }

    /** Keeps the source's order: one worker at a time, on any node, and another if that one is lost. */
    public ParallelStepBuilder sequential() {
        alwaysSequential = true;
        return sequential(job -> true);
    }

    public ParallelStepBuilder sequential(Predicate<JobValues> when) {
        this.sequential = when;
        return this;
    }

    /**
     * Gives your word that the order of writes does not matter. Default: where two rows may have one key in the target,
     * or the target refers to itself, one worker writes in the source's order.
     */
    public ParallelStepBuilder anyOrder() {
        return anyOrder(job -> true);
    }

    public ParallelStepBuilder anyOrder(Predicate<JobValues> when) {
        this.anyOrder = when;
        return this;
    }

    /**
     * Rolls a chunk back and tries it again when it has waited this long for a locked row. Default: half a second for a
     * statement per range, else the database's own.
     */
    public ParallelStepBuilder lockTimeout(Duration limit) {
        Assert.isTrue(
                limit.toMillis() > 0, () -> "The lock timeout of step '%s' must be at least 1 ms".formatted(name));
        this.lockTimeout = limit;
        return this;
    }

    /** Tries again after these failures of your stages or writer. A database's transient errors need no policy. */
    public ParallelStepBuilder retryPolicy(RetryPolicy policy) {
        this.retryPolicy = policy;
        return this;
    }

    /** How many calls the step may have in flight, over all its stages and nodes, up to 10,000. Default: 64. */
    public ParallelStepBuilder maxCalls(int count) {
        CallOptions.requireValid(count);
        calls = new CallOptions(count, calls.perSecond(), calls.timeout());
        return this;
    }

    /** How many calls the step may start each second, over all its stages and nodes. Default: no limit. */
    public ParallelStepBuilder callsPerSecond(double rate) {
        Assert.isTrue(
                rate > 0 && Double.isFinite(rate),
                () -> "The calls per second of step '%s' must be above 0".formatted(name));
        calls = new CallOptions(calls.maxCalls(), rate, calls.timeout());
        return this;
    }

    /** Interrupts a call that takes longer, which then fails with a {@code TimeoutException}. Default: two minutes. */
    public ParallelStepBuilder callTimeout(Duration limit) {
        Assert.isTrue(
                limit.compareTo(Duration.ofMillis(1)) >= 0,
                () -> "The call timeout of step '%s' must be at least 1 ms".formatted(name));
        calls = new CallOptions(calls.maxCalls(), calls.perSecond(), limit);
        return this;
    }

    /** Names the transaction manager that a writer of your own joins, which makes the step exactly-once. */
    public ParallelStepBuilder transactionManager(PlatformTransactionManager manager) {
        this.transactionManager = manager;
        return this;
    }

    /**
     * Binds a context, such as a tenant, to every thread that works for this step on any node. The function runs on
     * each such thread, and returns what puts that thread back as it was.
     */
    public ParallelStepBuilder context(Function<JobValues, ? extends AutoCloseable> binding) {
        this.context = binding;
        return this;
    }

    /**
     * Declares that rows leave the target on purpose, as they leave a queue. Otherwise the step fails when it finds
     * that committed rows are gone.
     */
    public ParallelStepBuilder drainedTarget() {
        this.drainedTarget = true;
        return this;
    }

    /**
     * Fails the step unless its totals meet this condition. The manager asks when every chunk has committed, and before a
     * sink publishes anything.
     *
     * @param description follows "expected that" in the failure's message
     */
    public ParallelStepBuilder expect(String description, Predicate<Totals> condition) {
        expectations.add(new Expectation(description, condition));
        return this;
    }

    /** Holds the workers of all nodes between their chunks for as long as this check, or another, gives a reason. */
    public ParallelStepBuilder pauseWhile(PauseCheck check) {
        pauseChecks.add(check);
        return this;
    }

    /** Sets up to this many bad rows aside, over all nodes and restarts. Default: the first bad row fails the step. */
    public ParallelStepBuilder rejectLimit(long rows) {
        RejectPolicy.requireValid(rows, name);
        return rejectLimit(job -> rows);
    }

    public ParallelStepBuilder rejectLimit(ToLongFunction<JobValues> rows) {
        this.rejectLimit = rows;
        return this;
    }

    /** Adds an exception of your processor or writer that means a bad row. An outage is never one. */
    public ParallelStepBuilder rejectOn(Class<? extends Exception> type) {
        rejectTypes.add(type);
        return this;
    }

    /** Adds columns of the input whose values no reject, and no message about a bad row, may show. */
    public ParallelStepBuilder sensitive(String... columns) {
        sensitive.addAll(List.of(columns));
        return this;
    }

    /**
     * Adds a listener, by its interfaces or annotations. One for the step runs on the manager. One for chunks, items or
     * skips runs on each worker, inside the chunk's transaction.
     */
    public ParallelStepBuilder listener(Object listener) {
        Assert.isTrue(
                StepListenerFactoryBean.isListener(listener),
                () -> "A listener of step '%s' has no listener's interface or annotation".formatted(name));
        StepListener adapted = StepListenerFactoryBean.getListener(listener);
        Assert.isTrue(
                !(adapted instanceof StepExecutionListener && Listeners.runsOnWorkers(adapted)),
                () -> ("A listener of step '%s' listens to both the step and its items, which run on different"
                                + " nodes, so it would miss items. Divide it in two."
                                + " To add things up, use count(...) or sum(...).")
                        .formatted(name));
        listeners.add(adapted);
        return this;
    }

    public ParallelStep build() {
        Assert.isTrue(
                !alwaysSequential || partitions <= 1,
                () -> "Step '%s' is sequential, and so has one partition".formatted(name));
        ToLongFunction<JobValues> limit = rejectLimit;
        List<Class<? extends Exception>> types = List.copyOf(rejectTypes);
        List<String> hidden = List.copyOf(sensitive);
        ParallelStep step = new DefinedStep(
                new StepDefinition(
                        name,
                        pipeline,
                        transactionManager,
                        chunkSize,
                        partitions,
                        sequential,
                        anyOrder,
                        lockTimeout,
                        retryPolicy,
                        calls,
                        sending,
                        job -> new RejectPolicy(RejectPolicy.requireValid(limit.applyAsLong(job), name), types, hidden),
                        listeners.stream().filter(Listeners::runsOnWorkers).toList(),
                        List.copyOf(expectations),
                        List.copyOf(pauseChecks),
                        drainedTarget,
                        context),
                services);
        for (StepListener listener : listeners) {
            if (listener instanceof StepExecutionListener onManager) {
                step.registerStepExecutionListener(onManager);
            }
        }
        return step;
    }
}
