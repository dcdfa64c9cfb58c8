package io.clusterboost.steps;

import io.clusterboost.readers.Batch;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Stands between a chunk's rows and the user's code, and decides what becomes of a bad row. */
interface Screen<I, O> {

    /** The most rows that the next chunk may have. */
    default int mostRows() {
        return Integer.MAX_VALUE;
    }

    /** Null if the row is filtered out or set aside. */
    @Nullable
    O process(Batch<I> batch, int index) throws Exception;

    /** Writes what {@link #process} gave, whose indexes in the batch are the origins. Returns the rejects by index. */
    Map<Integer, Reject.Stage> write(Feed.Run<I> run, List<O> outputs, int[] origins) throws Exception;
}
