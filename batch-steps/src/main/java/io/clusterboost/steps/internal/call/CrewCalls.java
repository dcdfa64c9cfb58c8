package io.clusterboost.steps.internal.call;

import io.clusterboost.jdbc.internal.connections.ThreadContext;
import io.clusterboost.jdbc.internal.threads.Loop;
import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.reject.RejectPolicy;
import io.clusterboost.steps.internal.stage.CallFailure;
import io.clusterboost.steps.internal.stage.Item;
import io.clusterboost.steps.internal.stage.Stages;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.core.task.VirtualThreadTaskExecutor;

/** The threads that make one crew's calls, and its share of the step's limits. Thread-safe. */
public final class CrewCalls implements AutoCloseable {

    private static final Log log = LogFactory.getLog(CrewCalls.class);
    private static final int FIRST_JAVA_WITH_VIRTUAL_THREADS = 21;
    private static final int TRIES_TO_LEAVE = 10;
    private static final long POLL_NANOS = Duration.ofMillis(5).toNanos();
    private static final String THREAD_NAME = "batch-call";

    private final ExecutorService threads = Executors.newCachedThreadPool(
            Runtime.version().feature() >= FIRST_JAVA_WITH_VIRTUAL_THREADS
                    ? new VirtualThreadTaskExecutor(THREAD_NAME + "-").getVirtualThreadFactory()
                    : Loop.daemons(THREAD_NAME));

    private final Stages stages;
    private final Caller caller;
    private final ShareKeeper shares;
    private final Loop sharing;

    /** The last argument runs what it is given in the step's scopes and context. */
    public CrewCalls(
            BoundStep<?, ?> step,
            Stages stages,
            StepExecution execution,
            String crewId,
            Duration patience,
            Consumer<Runnable> surroundings) {
        this.stages = stages;
        this.caller = new Caller(step, stages, patience, threads, surroundings);
        this.shares = new ShareKeeper(crewId, new CallShareStore(step.target().sql(), execution), caller);
        ThreadContext context = step.definition().contextOf(execution.getJobExecution());
        this.sharing = new Loop("batch-call-shares", () -> context.call(shares::round));
        sharing.start();
    }

    /** Call every few tens of milliseconds. */
    public void tick() {
        caller.tick();
    }

    Caller caller() {
        return caller;
    }

    /** The whole cluster's, as last seen. */
    public int limit() {
        return shares.limit();
    }

    void submit(List<PendingCall> calls) {
        if (!calls.isEmpty() && !caller.submit(calls)) {
            sharing.wake();
        }
    }

    /** Has the first stage called for an item that belongs to no row. The consumer must not block. */
    public void callOne(Item item, RejectPolicy rejects, String place, Consumer<Optional<CallFailure>> onEnd) {
        submit(List.of(new PendingCall(
                this,
                0,
                List.of(item),
                call -> onEnd.accept(Optional.ofNullable(call.failure)
                        .map(failure -> CallErrors.fatal(failure, call, stages, rejects, place))))));
    }

    /** Starts no more calls, and interrupts those that have not ended after this time. */
    public void windDown(Duration grace) {
        long deadline = System.nanoTime() + grace.toNanos();
        while (caller.giveUp(
                System.nanoTime() - deadline > 0 || Thread.currentThread().isInterrupted())) {
            LockSupport.parkNanos(POLL_NANOS);
        }
    }

    /** Call in the step's context, once the workers have ended. */
    @Override
    public void close() {
        try {
            boolean done = !sharing.close();
            for (int tries = 0; !done && tries < TRIES_TO_LEAVE; tries++) {
                done = shares.leave();
            }
        } catch (RuntimeException failure) {
            log.debug("The manager will have to free this crew's share of the calls", failure);
        } finally {
            caller.lowerTo(0);
            threads.shutdown();
        }
    }
}
