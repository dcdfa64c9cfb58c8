package io.clusterboost.steps.internal.chunk;

import java.time.Duration;

/**
 * Rolls a chunk's transaction back without failing the step. Each reason says why it cannot recur without end. The only
 * other way to repeat a chunk is a transient database error, which {@code batch.database-wait} bounds.
 */
public final class ChunkRollback extends RuntimeException {

    private static final long serialVersionUID = 1L;

    public enum Reason {
        /** The crew is stopping, or its node has been declared dead. The worker ends. */
        STOPPING,
        /** The partition's row is not as this worker left it. {@link Worker} bounds the case where it is still its own. */
        PARTITION_CHANGED,
        /** Another worker's split took the new partition's number. A finite input allows only so many splits. */
        SPLIT_OVERTAKEN,
        /** The user's policy grants another try. It counts the tries until a chunk commits. */
        RETRY,
        /** One of the rows is bad, and the next chunk is strictly smaller. */
        NARROWING,
        /** The chunk is done again without a bad row. A row is found only once, and the reject limit counts it. */
        BAD_ROW_FOUND,
        /** The processor failed after running SQL, so its rows get savepoints from now on. This happens once. */
        SAVEPOINTS_NEEDED,
        /** Input with no key has a failed row that left traces, so it is done again row by row. This happens once. */
        ROW_BY_ROW;

        /** Whether the chunk is not worth repeating at once, as a worker that is stopping would have to. */
        public boolean needsTime() {
            return this == STOPPING || this == RETRY;
        }
    }

    private final Reason reason;
    private final Duration pause;

    public ChunkRollback(Reason reason) {
        this(reason, Duration.ZERO);
    }

    public ChunkRollback(Reason reason, Duration pause) {
        super(reason.name(), null, false, false);
        this.reason = reason;
        this.pause = pause;
    }

    Reason reason() {
        return reason;
    }

    /** How long to wait before the next try, with the transaction ended and the slot given up. */
    Duration pause() {
        return pause;
    }
}
