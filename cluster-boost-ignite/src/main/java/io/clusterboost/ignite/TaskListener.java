package io.clusterboost.ignite;

import org.jspecify.annotations.Nullable;

/**
 * A bean that hears of every task and chain step that runs on this node, on the task's thread, except those marked
 * {@link Unaudited}. What it throws is logged and changes no task's outcome.
 */
public interface TaskListener {

    /** Hears how one run ended. */
    @FunctionalInterface
    interface Ending {

        /** The failure is null if the task returned. */
        void ended(@Nullable Throwable failure);
    }

    Ending started(TaskRun run);

    /** Called on the caller's node, for a node that left without answering. The task may or may not have started. */
    void unanswered(TaskRun run);
}
