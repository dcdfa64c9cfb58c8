package io.clusterboost.scheduler.internal.fires;

/** Finds a thread for the fires of one task, in the scheduler that the task came from. */
@FunctionalInterface
public interface Launcher {

    /** Returns at once, and has the ticket redeemed on that thread. Throws if the scheduler refuses. */
    void launch(Ticket ticket);

    /** False while the scheduler holds the task back. */
    default boolean isReady() {
        return true;
    }
}
