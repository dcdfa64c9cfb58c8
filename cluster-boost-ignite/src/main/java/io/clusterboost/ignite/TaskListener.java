package io.clusterboost.ignite;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A bean that hears of every task and chain step that runs on this node, on the task's thread, except those marked
 * {@link Unaudited}. What it throws is logged and changes no task's outcome.
 */
public interface TaskListener {

    /** Hears how one run ended. */
    @FunctionalInterface
    interface Ending {

        /** The failure is null if the task returned, and its result could be encoded. */
        void ended(@Nullable Throwable failure);
    }

    Ending started(TaskRun run);

    /**
     * Called on the caller's node, for a node that left without answering. The runs are the call's task or the chain's
     * steps, in order. Any of them may have started or ended, under the same id.
     */
    void unanswered(List<TaskRun> runs);
}
