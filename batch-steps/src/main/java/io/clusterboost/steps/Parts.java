package io.clusterboost.steps;

import io.clusterboost.readers.Cursor;
import io.clusterboost.readers.Range;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The user's source, processor and writer, as one worker uses them on one partition. */
interface Parts<I, O> extends AutoCloseable {

    Cursor<I> open(Range range);

    Optional<String> split(Range range, long keepAtLeast, long keepAtMost);

    /** Null if the item is filtered out. */
    @Nullable
    O process(I item) throws Exception;

    void write(List<O> items) throws Exception;

    /** Sends the changes that the transaction holds in memory, as {@link #write} does too. */
    default void flush() {}

    /** Whether a {@link io.clusterboost.writers.BadItemException}'s index is one among the items given to write. */
    default boolean writesItemsAsGiven() {
        return false;
    }

    /** Whether rows must be read after the chunk's transaction has begun, and are of no use after it. */
    default boolean readsInTransaction() {
        return false;
    }

    /** The counts of a run whose items may stand for many rows each. */
    default Tally recount(Tally items) {
        return items;
    }

    /** Runs a chunk's work under the step's lock timeout. */
    default <T> T impatiently(Supplier<T> work) {
        return work.get();
    }

    default Listeners<I, O> listeners() {
        return new Listeners<>(List.of());
    }

    default List<Total> totals() {
        return List.of();
    }

    default Partition observe(Supplier<Partition> transaction) {
        return transaction.get();
    }

    default Screen<I, O> screen() {
        return new StrictScreen<>(this);
    }

    /** The state of the item streams, to commit with the chunk; null if there are none. */
    @Nullable
    String streamState();

    @Override
    void close();
}
