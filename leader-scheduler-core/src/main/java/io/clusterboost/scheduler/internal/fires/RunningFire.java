package io.clusterboost.scheduler.internal.fires;

import java.time.Instant;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** What {@code Fire} shows, kept on the task's thread for the length of its run. */
public record RunningFire(String taskName, Instant scheduledAt, long term, BooleanSupplier termHolds) {

    private static final ThreadLocal<RunningFire> CURRENT = new ThreadLocal<>();

    public static Optional<RunningFire> ofThisThread() {
        return Optional.ofNullable(CURRENT.get());
    }

    void enter() {
        CURRENT.set(this);
    }

    static void leave() {
        CURRENT.remove();
    }
}
