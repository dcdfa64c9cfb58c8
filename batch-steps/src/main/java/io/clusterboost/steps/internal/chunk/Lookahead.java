package io.clusterboost.steps.internal.chunk;

/**
 * What a worker has under way for chunks that have yet to begin. It outlasts their rollbacks, and ends with the worker's
 * claim on the partition.
 */
public interface Lookahead {

    Lookahead NONE = new Lookahead() {};

    /** Waits a moment for a chunk to become ready. */
    default void await() throws InterruptedException {}

    /** Begins no further rows until {@link #resume}. True while some that are begun have yet to commit. */
    default boolean windDown() {
        return false;
    }

    default void resume() {}

    /** Gives up all that is under way. */
    default void drop() {}
}
