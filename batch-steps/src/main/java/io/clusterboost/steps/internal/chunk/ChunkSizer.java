package io.clusterboost.steps.internal.chunk;

import io.clusterboost.steps.internal.partition.Checkpoint;
import io.clusterboost.steps.internal.partition.Counters;
import java.time.Duration;

/** Decides how many rows the next chunk gets, from how long the last ones took. Not thread-safe. */
public final class ChunkSizer {

    /** Nothing can cut a write short, and a user's writer may be slow with each item. */
    public static final int FIRST_ROWS = 32;

    /** Where the writer sends all its rows at once, only the processor can be slow, and the clock watches that. */
    public static final int FIRST_BULK_ROWS = Checkpoint.MOST_FIRST_ROWS;

    static final int MOST_ROWS = 50_000;
    static final int MOST_GROWTH = 8;

    /** After a full first chunk of bulk rows, whose successor the clock can end. It spares a small step one chunk. */
    private static final int FIRST_BULK_GROWTH = 32;

    static final long TARGET_NANOS = Duration.ofMillis(250).toNanos();

    /** Until the first chunk ends, nothing is known of the speed, and the partition cannot be split. */
    private static final long LONGEST_FIRST_NANOS = Duration.ofMillis(100).toNanos();

    private static final double FORGETTING = 0.9;

    private final int fixedRows;
    private final int firstBulkGrowth;
    private int rows;
    private double fitting = MOST_ROWS;
    private long lastRows;
    private long lastWorkNanos;
    private double fixedCostNanos;
    private double rowsPerSecond;

    /**
     * @param fixedRows the size that the user set, or 0
     * @param rateLimited a large bound would then gain nothing, and keep a dead worker's partition suspect for longer
     */
    ChunkSizer(int fixedRows, int firstRows, boolean rateLimited) {
        this.fixedRows = fixedRows;
        this.firstBulkGrowth = rateLimited ? MOST_GROWTH : FIRST_BULK_GROWTH;
        this.rows = firstRows;
    }

    boolean isFixed() {
        return fixedRows > 0;
    }

    /** @param rateLimit rows a second, or 0 */
    int rows(double rateLimit) {
        if (isFixed()) {
            return fixedRows;
        }
        return rateLimit == 0 ? rows : (int) Math.max(1, Math.min(rows, rateLimit * TARGET_NANOS / 1e9));
    }

    /** The most that {@link #rows} can answer once a chunk of this size is recorded. */
    long mostAfter(long chunkRows) {
        int growth = lastRows == 0 && chunkRows == FIRST_BULK_ROWS ? firstBulkGrowth : MOST_GROWTH;
        double grown = Math.min((double) chunkRows * growth, 2 * Math.max(fitting, (double) chunkRows));
        return isFixed() ? fixedRows : (long) Math.max(1, Math.min(MOST_ROWS, grown));
    }

    /** How long a chunk should work. Where each chunk has a high fixed cost, small ones would only multiply it. */
    private long budgetNanos() {
        return Math.max(TARGET_NANOS, (long) (2 * fixedCostNanos));
    }

    /** After this long, a chunk leaves its remaining rows to the next. */
    long longestNanos() {
        return lastRows == 0 ? LONGEST_FIRST_NANOS : 2 * budgetNanos();
    }

    /** About how many rows this worker does in the given time; 0 before its first chunk. */
    long rowsIn(Duration time) {
        return (long) Math.ceil(rowsPerSecond * time.toNanos() / 1e9);
    }

    void record(Counters chunk) {
        if (chunk.read() == 0) {
            return;
        }
        long workNanos = Math.max(1, chunk.processNanos() + chunk.writeNanos());
        boolean shrinkingDidNotHelp = chunk.read() < lastRows * 0.8
                && workNanos > TARGET_NANOS
                && Math.abs(workNanos - lastWorkNanos) < lastWorkNanos * 0.1;
        fixedCostNanos = shrinkingDidNotHelp ? workNanos : fixedCostNanos * FORGETTING;
        double most = (double) mostAfter(chunk.read());
        fitting = (double) chunk.read() * budgetNanos() / workNanos;
        rows = (int) Math.max(1, Math.min(fitting, most));
        rowsPerSecond = chunk.read() * 1e9 / (workNanos + chunk.readNanos() + chunk.commitNanos());
        lastRows = chunk.read();
        lastWorkNanos = workNanos;
    }
}
