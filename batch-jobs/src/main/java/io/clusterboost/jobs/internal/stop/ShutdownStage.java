package io.clusterboost.jobs.internal.stop;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.springframework.context.SmartLifecycle;

/** One stage of a node's shutdown. All come after schedules have stopped, and before the cluster and the pools close. */
public abstract class ShutdownStage implements SmartLifecycle {

    public enum Order {
        /** A cluster marks its jobs for another node, which a stop would prevent. */
        HAND_OVER_JOBS,
        /** The running chunks of parallel steps commit. */
        END_CHUNKS,
        /** The launched jobs that are left store their final status. */
        STOP_JOBS
    }

    private static final int FIRST_PHASE = Integer.MAX_VALUE - 4096;
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(20);

    private final Order order;
    private volatile boolean running;
    private volatile long deadline;

    protected ShutdownStage(Order order) {
        this.order = order;
    }

    /** Called at the start, which may follow a stop. */
    protected abstract void stay();

    protected abstract void leave();

    /** Whether this stage may go on waiting. */
    protected final boolean hasTime() {
        return deadline - System.nanoTime() > 0 && !Thread.currentThread().isInterrupted();
    }

    protected final void await(BooleanSupplier done) {
        while (!done.getAsBoolean() && hasTime()) {
            LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
        }
    }

    @Override
    public final void start() {
        stay();
        running = true;
    }

    @Override
    public final void stop() {
        running = false;
        deadline = System.nanoTime() + LONGEST_WAIT.toNanos();
        leave();
    }

    @Override
    public final boolean isRunning() {
        return running;
    }

    @Override
    public final boolean isPauseable() {
        return false;
    }

    @Override
    @SuppressWarnings("EnumOrdinal") // They are declared in the order in which they happen.
    public final int getPhase() {
        return FIRST_PHASE - order.ordinal();
    }
}
