package io.clusterboost.steps;

import io.clusterboost.readers.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stands between a chunk's rows and the user's code, and decides what becomes of a bad row. */
interface Screen<I, O> {

    /** Null if the row is filtered out or set aside. */
    @Nullable
    O process(Batch<I> batch, int index) throws Exception;

    /** Writes what {@link #process} gave, whose indexes in the batch are the origins, and counts the rejects. */
    RejectCounts write(Batch<I> batch, List<O> outputs, int[] origins) throws Exception;
}
