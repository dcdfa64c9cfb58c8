package io.clusterboost.writers.internal.values;

import java.util.function.Predicate;

/** Consecutive items of a chunk, which keep their indexes in the whole chunk. */
public final class ChunkRows {

    private final Object[] chunk;
    private final int from;
    private final int to;

    public ChunkRows(Object[] chunk, int from, int to) {
        this.chunk = chunk;
        this.from = from;
        this.to = to;
    }

    public int from() {
        return from;
    }

    /** The index after the last item. */
    public int to() {
        return to;
    }

    public int size() {
        return to - from;
    }

    public Object item(int index) {
        return chunk[index];
    }

    public void replace(int index, Object item) {
        chunk[index] = item;
    }

    public ChunkRows part(int partFrom, int partTo) {
        return new ChunkRows(chunk, partFrom, partTo);
    }

    /** The index of the first item that does not belong with those before it. The first item always belongs. */
    public int endOfRun(Predicate<Object> belongs) {
        int end = from + 1;
        while (end < to && belongs.test(chunk[end])) {
            end++;
        }
        return end;
    }
}
