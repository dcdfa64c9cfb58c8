package io.clusterboost.scheduler;

import io.clusterboost.scheduler.internal.fires.RunningFire;
import java.time.Instant;
import java.util.Optional;

/**
 * The fire that a per-cluster task is running for, as {@link #current()} gives it on the task's thread. It may be
 * handed to other threads.
 */
public final class Fire {

    private final RunningFire fire;

    private Fire(RunningFire fire) {
        this.fire = fire;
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
        return RunningFire.ofThisThread().map(Fire::new);
    }

    public String taskName() {
        return fire.taskName();
    }

    /** The instant that was due, however late the run began. A repeat after a crash has the same one. */
    public Instant scheduledAt() {
        return fire.scheduledAt();
    }

    /** The term in which the fire was claimed: a fencing token for whatever the task writes to. */
    public long term() {
        return fire.term();
    }

    /** Whether this node still leads in that term. */
    public boolean termHolds() {
        return fire.termHolds().getAsBoolean();
    }
}
