package io.clusterboost.steps;

import io.clusterboost.readers.Batch;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one worker has learnt about bad rows from chunks that it rolled back. Where no savepoint can undo a row, as with
 * entities or a stream's state, the chunk is done again without it, and halved until the row is found.
 */
final class Suspects {

    private final Map<String, Rejection> known = new HashMap<>();

    /** A bad row is among this many from the checkpoint on; 0 if none is sought. */
    private int among;

    int mostRows() {
        return among == 0 ? Integer.MAX_VALUE : (among + 1) / 2;
    }

    void among(int rows) {
        among = rows;
    }

    void found(Batch<?> batch, int index, Rejection rejection) {
        known.put(identity(batch, index), rejection);
    }

    @Nullable
    Rejection at(Batch<?> batch, int index) {
        return known.isEmpty() ? null : known.get(identity(batch, index));
    }

    /** If the commit then fails, the bad rows are only found once more. */
    void written(int rows, Collection<Rejection> setAside) {
        among = Math.max(0, among - rows);
        known.values().removeAll(Set.copyOf(setAside));
    }

    /** A place may be shortened, and a position may be missing or depend on where the batch ends. */
    private static String identity(Batch<?> batch, int index) {
        return batch.placeOf(index) + (batch instanceof StreamBatch ? "" : batch.positionAfter(index));
    }
}
