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

    /** Whether a {@link io.clusterboost.writers.BadItemException}'s index is one among the items given to write. */
    default boolean writesItemsAsGiven() {
        return false;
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
