package io.clusterboost.steps.internal.send;

import io.clusterboost.jdbc.internal.connections.Backoff;
import io.clusterboost.jdbc.internal.connections.ThreadContext;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.threads.Loop;
import io.clusterboost.steps.internal.call.CrewCalls;
import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.event.EventStore;
import io.clusterboost.steps.internal.event.Receipts;
import io.clusterboost.steps.internal.event.Sending;
import io.clusterboost.steps.internal.partition.RunContext;
import io.clusterboost.steps.internal.partition.RunStore;
import io.clusterboost.steps.internal.stage.Item;
import io.clusterboost.steps.internal.stage.Part;
import io.clusterboost.steps.internal.stage.Stage;
import io.clusterboost.steps.internal.stage.Stages;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import org.apache.commons.logging.LogFactory;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.util.Assert;

/**
 * Sends a run's events as their chunks commit, on a thread of the manager. An event counts against the limit on calls
 * until its row is deleted, so a crash repeats no more than that many. One thread runs the rounds, and any may ask.
 */
public final class Delivery implements AutoCloseable {

    private static final Duration TICK = Duration.ofMillis(20);
    private static final Duration GRACE = Duration.ofSeconds(2);

    private final BoundStep<?, ?> step;
    private final StepExecution execution;
    private final Sql sql;
    private final EventStore store;
    private final CrewCalls calls;
    private final Backoff backoff;
    private final Loop loop;
    private final Backlog backlog = new Backlog();
    private final EventReader reader;
    private final Queue<Backlog.Event> delivered = new ConcurrentLinkedQueue<>();
    private final List<Backlog.Event> toRemove = new ArrayList<>();
    private final CompletableFuture<Boolean> end = new CompletableFuture<>();
    private volatile boolean allStored;

    /** @param calls which this closes, for the one stage that {@link #stagesOf} gives */
    public Delivery(BoundStep<?, ?> step, StepExecution execution, CrewCalls calls, Duration patience) {
        this.step = step;
        this.execution = execution;
        this.sql = step.target().sql().withTimeout(Duration.ofSeconds(5));
        this.store = new EventStore(sql, new RunContext(execution).runId().orElseThrow());
        this.calls = calls;
        this.backoff = new Backoff(patience);
        this.reader =
                new EventReader(store, Objects.requireNonNull(step.definition().sending()), backlog);
        ThreadContext context = step.definition().contextOf(execution.getJobExecution());
        this.loop = new Loop("batch-send", () -> round(context));
        loop.start();
    }

    public static Stages stagesOf(Sending sending) {
        return new Stages(List.of(new Stage.Remote(
                Sending.STAGE,
                1,
                false,
                items ->
                        sending.sender().send(items.get(0).value(), items.get(0).key()))));
    }

    /** Throws if an event was refused for good, or the table cannot be read. */
    public void throwFailure() throws Exception {
        if (end.isCompletedExceptionally()) {
            Receipts.await(end);
        }
    }

    /** Call when no chunk can commit any more. Waits a little, and is true once every event is delivered. */
    public boolean awaitRest(Duration most) throws Exception {
        allStored = true;
        loop.wake();
        try {
            end.get(most.toMillis(), TimeUnit.MILLISECONDS);
            return true;
        } catch (ExecutionException | TimeoutException unfinished) {
            throwFailure();
            return false;
        }
    }

    private Duration round(ThreadContext context) {
        try {
            if (!end.isDone()) {
                Duration rest = context.call(this::deliver);
                backoff.succeeded();
                return rest;
            }
        } catch (RuntimeException | Error failure) {
            // The database may come back without its last commits.
            reader.rewind();
            if (!backoff.pauseAfter(failure)) {
                end.completeExceptionally(failure);
            }
        }
        return TICK;
    }

    private Duration deliver() {
        calls.tick();
        removeDelivered();
        int limit = calls.limit();
        if (backlog.isShortOf(limit) && reader.isDue()) {
            reader.readPage();
        }
        if (backlog.canGive(limit)) {
            Assert.state(
                    new RunStore(sql).isInCharge(store.runId(), execution.getId()),
                    () -> "Another execution has taken over step '" + execution.getStepName() + "'");
            backlog.take(limit).forEach(this::send);
        }
        if (allStored && backlog.size() == 0 && store.after(0, 1).isEmpty()) {
            end.complete(true);
        }
        return backlog.isShortOf(limit) && reader.isDue() ? Duration.ZERO : TICK;
    }

    private void send(Backlog.Event event) {
        calls.callOne(
                new Item(new Part(event.item(), ""), event::key),
                step.rejects(),
                "the event " + event.key(),
                failure -> {
                    failure.ifPresentOrElse(end::completeExceptionally, () -> delivered.add(event));
                    loop.wake();
                });
    }

    private void removeDelivered() {
        for (Backlog.Event event = delivered.poll(); event != null; event = delivered.poll()) {
            toRemove.add(event);
        }
        store.remove(toRemove.stream().collect(Collectors.toMap(Backlog.Event::number, Backlog.Event::key)));
        toRemove.forEach(backlog::removed);
        toRemove.clear();
    }

    /** Lets the sends in flight end, and leaves the other events to a restart. Call in the step's context. */
    @Override
    public void close() {
        end.complete(false);
        try (calls) {
            boolean ended = loop.close();
            calls.windDown(GRACE);
            if (ended) {
                removeDelivered();
            }
        } catch (RuntimeException failure) {
            LogFactory.getLog(Delivery.class).debug("A restart will send the last events again", failure);
        }
    }
}
