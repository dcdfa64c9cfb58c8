package io.clusterboost.steps.internal.chunk;

import io.clusterboost.steps.internal.partition.Checkpoint;

/**
 * What bounds a chunk.
 *
 * @param fixedRows the size that the user set, or 0 if chunks size themselves
 * @param firstRows the size from which they then start
 * @param maxBytes the heap that one worker's rows may fill
 * @param fenced whether a rollback undoes the chunk's writes; if not, a chunk that has begun is finished
 */
public record ChunkLimits(int fixedRows, int firstRows, long maxBytes, boolean fenced) {

    private static final long MOST_BYTES = 8L << 20;

    /** Rows exist as input, as output and encoded, and the application needs most of the heap for itself. */
    private static final int HEAP_SHARE = 16;

    public static ChunkLimits of(int fixedRows, int firstRows, int slots, boolean fenced) {
        long share = Runtime.getRuntime().maxMemory() / HEAP_SHARE / slots;
        return new ChunkLimits(
                fixedRows, firstRows, fixedRows > 0 ? Integer.MAX_VALUE : Math.min(MOST_BYTES, share), fenced);
    }

    /** A new hold keeps to the checkpoint's bound, by which a manager tells that two deaths were in the same rows. */
    ChunkSizer sizerFrom(Checkpoint checkpoint, boolean rateLimited) {
        return new ChunkSizer(fixedRows, (int) Math.min(firstRows, checkpoint.nextChunkRows()), rateLimited);
    }
}
