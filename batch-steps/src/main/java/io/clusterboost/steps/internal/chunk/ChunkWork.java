package io.clusterboost.steps.internal.chunk;

import io.clusterboost.readers.Cursor;
import io.clusterboost.readers.Range;
import io.clusterboost.steps.internal.partition.Counters;
import io.clusterboost.steps.internal.partition.Partition;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What {@link ChunkLoop} needs of a step's source, processor and writer, for one hold on one partition. */
public interface ChunkWork<I> extends AutoCloseable {

    /** The rows that went through, which may be fewer than were offered. */
    record Done<I>(RangeReader.Slice<I> rows, Counters tally) {}

    /**
     * Does what can be done before a chunk of this size begins at the start of the range, and returns the time that it
     * has spent on that. Empty if no chunk can begin yet.
     */
    default Optional<Counters> prepare(Range range, int rows) {
        return Optional.of(Counters.ZERO);
    }

    Cursor<I> open(Range range);

    /** Whether preparing has left a connection borrowed. */
    default boolean holdsConnection() {
        return false;
    }

    default void releaseConnection() {}

    Optional<String> split(Range range, long keepAtLeast, long keepAtMost);

    /** Whether rows must be read after the chunk's transaction has begun, and are of no use after it. */
    default boolean readsInTransaction() {
        return false;
    }

    /** The most rows that the next chunk may have. */
    default int mostRows() {
        return Integer.MAX_VALUE;
    }

    /** Stands round a chunk's whole transaction, and so learns whether it committed. */
    default Partition around(Supplier<Partition> transaction) {
        return transaction.get();
    }

    /** Processes and writes the rows. Once the time is up, it leaves the rest for another chunk. */
    Done<I> pass(RangeReader.Slice<I> rows, BooleanSupplier timeIsUp);

    /** The state of the item streams, to commit with the chunk; null if there are none. */
    @Nullable
    String streamState();

    @Override
    void close();
}
