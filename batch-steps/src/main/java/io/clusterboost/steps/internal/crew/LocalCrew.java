package io.clusterboost.steps.internal.crew;

import io.clusterboost.jdbc.internal.connections.Backoff;
import io.clusterboost.jdbc.internal.snapshot.SnapshotLostException;
import io.clusterboost.readers.internal.jdbc.RowTooLargeException;
import io.clusterboost.steps.StepProperties;
import io.clusterboost.steps.internal.call.CrewCalls;
import io.clusterboost.steps.internal.call.WorkerCalls;
import io.clusterboost.steps.internal.chunk.CheckedFailure;
import io.clusterboost.steps.internal.chunk.ChunkLimits;
import io.clusterboost.steps.internal.chunk.ChunkLoop;
import io.clusterboost.steps.internal.chunk.CrewState;
import io.clusterboost.steps.internal.chunk.Lookahead;
import io.clusterboost.steps.internal.chunk.Worker;
import io.clusterboost.steps.internal.cluster.Crew;
import io.clusterboost.steps.internal.cluster.Nodes;
import io.clusterboost.steps.internal.cluster.Outcome;
import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.flow.ChunkRepeats;
import io.clusterboost.steps.internal.flow.RowFlow;
import io.clusterboost.steps.internal.order.OrderGuard;
import io.clusterboost.steps.internal.order.OrderMatters;
import io.clusterboost.steps.internal.partition.JdbcPartitionStore;
import io.clusterboost.steps.internal.partition.PartitionStore;
import io.clusterboost.steps.internal.partition.RunContext;
import io.clusterboost.steps.internal.partition.RunStore;
import io.clusterboost.steps.internal.partition.WorkerId;
import io.clusterboost.steps.internal.snapshot.NodeSnapshots;
import io.clusterboost.steps.internal.stage.ItemKeys;
import io.clusterboost.steps.spi.Assignment;
import io.clusterboost.steps.spi.Directive;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.step.StepExecution;

/** The workers of this node on one step execution, the same for a manager here and for one elsewhere. */
final class LocalCrew implements Crew {

    private static final long TICK_MILLIS = 25;

    private final Assignment assignment;
    private final Slots slots;
    /** Until the first tick. More workers than partitions would only contend for them, and a small step ends sooner. */
    private final int firstWorkers;

    private final IntUnaryOperator mostWorkers;
    private final StepProperties properties;
    private final Nodes nodes;
    private final NodeSnapshots snapshots;
    private final ThreadFactory threads;
    private final Runnable onIdle;
    private final CrewState state;
    private final List<Thread> workers = new CopyOnWriteArrayList<>();
    private final Semaphore ended = new Semaphore(0);
    private final AtomicReference<Outcome> result = new AtomicReference<>(new Outcome.Stopped());
    private final CompletableFuture<Outcome> outcome = new CompletableFuture<>();
    /** None until the crew is ready. */
    private volatile int wantedWorkers;

    LocalCrew(
            Assignment assignment,
            Slots slots,
            int firstWorkers,
            IntUnaryOperator mostWorkers,
            StepProperties properties,
            Nodes nodes,
            NodeSnapshots snapshots,
            ThreadFactory threads,
            Runnable onIdle) {
        this.assignment = assignment;
        this.slots = slots;
        this.firstWorkers = firstWorkers;
        this.mostWorkers = mostWorkers;
        this.properties = properties;
        this.nodes = nodes;
        this.snapshots = snapshots;
        this.threads = threads;
        this.onIdle = onIdle;
        this.state = new CrewState(assignment.directive(), nodes, properties.databaseWait());
    }

    @Override
    public CompletableFuture<Integer> direct(Directive directive) {
        state.follow(directive);
        return CompletableFuture.completedFuture(wantedWorkers);
    }

    @Override
    public CompletableFuture<Outcome> outcome() {
        return outcome;
    }

    @Override
    public void abandon() {
        state.stop();
        workers.forEach(Thread::interrupt);
    }

    /** Runs the workers until they are told to stop, and says how they ended. */
    Outcome work(BoundStep<?, ?> step, StepExecution execution) throws InterruptedException {
        return step.definition().contextOf(execution.getJobExecution()).call(() -> workInContext(step, execution));
    }

    private Outcome workInContext(BoundStep<?, ?> step, StepExecution execution) throws InterruptedException {
        String runId = new RunContext(execution).runId().orElseThrow();
        Optional<RunStore.StoredPlan> plan = Backoff.retry(
                properties.databaseWait(), () -> step.target().runs().plan(runId));
        Optional<String> obstacle = plan.isEmpty()
                ? Optional.of("its target database does not hold the step's plan")
                : Backoff.retry(
                        properties.databaseWait(),
                        () -> step.terms().objection(step.target().runs(), runId, plan.get()));
        if (obstacle.isPresent()) {
            return new Outcome.Refused(obstacle.get(), false);
        }
        step.stages().follow(plan.orElseThrow().facts());
        JdbcPartitionStore store = Backoff.retry(
                properties.databaseWait(),
                () -> step.partitions(runId, plan.orElseThrow().facts()));
        BooleanSupplier allRead = () -> store.unfinished().isEmpty();
        Optional<NodeSnapshots.Use> snapshot =
                Backoff.retry(properties.databaseWait(), () -> snapshots.join(step, plan.orElseThrow(), allRead));
        if (snapshot.isEmpty()) {
            return allRead.getAsBoolean()
                    ? new Outcome.Stopped()
                    : new Outcome.Refused("it finds no session that holds the step's snapshot", false);
        }
        try (NodeSnapshots.Use use = snapshot.get()) {
            return runWorkers(use.step(), plan.orElseThrow(), store, execution);
        }
    }

    private Outcome runWorkers(
            BoundStep<?, ?> step, RunStore.StoredPlan plan, JdbcPartitionStore store, StepExecution execution)
            throws InterruptedException {
        OrderGuard<?, ?> order = Backoff.retry(properties.databaseWait(), () -> new OrderGuard<>(step, plan, store));
        try (CrewCalls calls = !step.calls()
                ? null
                : new RunSurroundings(step, plan.facts(), execution)
                        .startCalls(step.stages(), assignment.crewId(), properties.serviceWait())) {
            int count = Backoff.retry(properties.databaseWait(), () -> slots.countFor(step.databases()));
            wantedWorkers = step.workersOn(count, 1 + nodes.peers().size());
            int finished = 0;
            int useful = firstWorkers;
            while (!state.stopping() || finished < workers.size()) {
                while (!state.stopping()
                        && workers.size() < useful
                        && workers.size() < Math.min(mostWorkers.applyAsInt(wantedWorkers), state.workersAllowed())) {
                    startWorker(order, plan, execution, calls);
                }
                finished += ended.tryAcquire(TICK_MILLIS, TimeUnit.MILLISECONDS) ? 1 : 0;
                useful = Integer.MAX_VALUE;
                state.tick();
                if (calls != null) {
                    calls.tick();
                }
            }
        }
        return Objects.requireNonNull(result.get());
    }

    private <I, O> void startWorker(
            OrderGuard<I, O> order, RunStore.StoredPlan plan, StepExecution execution, @Nullable CrewCalls calls) {
        BoundStep<I, O> step = order.step();
        PartitionStore store = order.store();
        ChunkLimits limits = step.limits(properties, slots.count());
        ItemKeys keys = new ItemKeys(
                new RunContext(execution), plan.facts(), !step.source().traits().keepsState());
        int number = workers.size() + 1;
        ChunkRepeats repeats = new ChunkRepeats(step.definition().retryPolicy(), state);
        WorkerCalls<I> ahead = calls == null ? null : new WorkerCalls<>(step, calls, state, wantedWorkers);
        Worker worker = new Worker(
                new WorkerId(assignment.crewId(), number, nodes.localName()),
                assignment.stepExecutionId(),
                store,
                ahead == null ? Lookahead.NONE : ahead,
                partition -> {
                    RowFlow<I, O> flow = new RowFlow<>(order, execution, keys, partition, repeats);
                    return new ChunkLoop<>(
                            partition, store, ahead == null ? flow : ahead.feeding(flow, limits), state, limits);
                });
        WorkerThread driver =
                new WorkerThread(worker, state, slots, new Backoff(properties.databaseWait()), limits.fenced(), onIdle);
        Thread thread = threads.newThread(() -> {
            try {
                new RunSurroundings(step, plan.facts(), execution).around(driver::run);
            } catch (InterruptedException abandoned) {
                state.stop();
            } catch (RowTooLargeException failure) {
                fail(step.rejects().sensitive().isEmpty() ? failure : failure.withoutKey());
            } catch (RuntimeException | Error failure) {
                fail(failure instanceof CheckedFailure wrapped ? wrapped.original() : failure);
            } finally {
                ended.release();
            }
        });
        thread.start();
        workers.add(thread);
    }

    private void fail(Throwable cause) {
        Outcome outcome = cause instanceof OrderMatters order
                ? new Outcome.OutOfOrder(String.valueOf(order.getMessage()), order.table(), order.ownSource())
                : cause instanceof SnapshotLostException lost
                        ? new Outcome.SnapshotLost(String.valueOf(lost.getMessage()))
                        : new Outcome.Failed(cause);
        result.updateAndGet(earlier -> earlier instanceof Outcome.Stopped ? outcome : earlier);
        state.stop();
    }
}
