package io.clusterboost.steps;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.readers.Batch;
import io.clusterboost.writers.BadItemException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lets the first bad row fail the step, and says where that row came from. */
record StrictScreen<I, O>(Parts<I, O> parts) implements Screen<I, O> {

    @Override
    public @Nullable O process(Batch<I> batch, int index) throws Exception {
        try {
            return parts.process(batch.items().get(index));
        } catch (BadDataException bad) {
            throw new BadDataException(batch.placeOf(index) + ": " + bad.getMessage(), bad);
        }
    }

    @Override
    public Map<Integer, Reject.Stage> write(Feed.Run<I> run, List<O> outputs, int[] origins) throws Exception {
        try {
            if (!outputs.isEmpty()) {
                parts.write(outputs);
            }
            return Map.of();
        } catch (BadItemException bad) {
            if (!parts.writesItemsAsGiven()) {
                throw bad;
            }
            throw new BadDataException(
                    run.batch().placeOf(origins[bad.index()]) + ": " + bad.getMessage(), bad.getCause());
        }
    }
}
