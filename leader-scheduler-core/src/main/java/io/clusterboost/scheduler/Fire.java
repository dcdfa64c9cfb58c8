package io.clusterboost.scheduler;

import java.time.Instant;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * The fire that a per-cluster task is running for, as {@link #current()} gives it on the task's thread. It may be
 * handed to other threads.
 */
public final class Fire {

    private static final ThreadLocal<Fire> CURRENT = new ThreadLocal<>();

    private final String taskName;
    private final Instant scheduledAt;
    private final long term;
    private final BooleanSupplier termHolds;

    Fire(String taskName, Instant scheduledAt, long term, BooleanSupplier termHolds) {
        this.taskName = taskName;
        this.scheduledAt = scheduledAt;
        this.term = term;
        this.termHolds = termHolds;
    }

    /**
     * The fire of this thread.
     *
     * @throws IllegalStateException unless this thread is running a per-cluster task
     */
    public static Fire current() {
        return find().orElseThrow(() -> new IllegalStateException(
                "This thread is not running a per-cluster task. A per-node task, an unnamed lambda,"
                        + " an @Async method and a direct call have no fire."));
    }

    public static Optional<Fire> find() {
        return Optional.ofNullable(CURRENT.get());
    }

    public String taskName() {
        return taskName;
    }

    /** The instant that was due, however late the run began. A repeat after a crash has the same one. */
    public Instant scheduledAt() {
        return scheduledAt;
    }

    /** The term in which the fire was claimed: a fencing token for whatever the task writes to. */
    public long term() {
        return term;
    }

    /** Whether this node still leads in that term. */
    public boolean termHolds() {
        return termHolds.getAsBoolean();
    }

    void enter() {
        CURRENT.set(this);
    }

    static void leave() {
        CURRENT.remove();
    }
}
