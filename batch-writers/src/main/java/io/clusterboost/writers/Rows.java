package io.clusterboost.writers;

import java.util.function.Predicate;

/** Consecutive items of a chunk, which keep their indexes in the whole chunk. */
final class Rows {

    private final Object[] chunk;
    private final int from;
    private final int to;

    Rows(Object[] chunk, int from, int to) {
        this.chunk = chunk;
        this.from = from;
        this.to = to;
    }

    int from() {
        return from;
    }

    /** The index after the last item. */
    int to() {
        return to;
    }

    int size() {
        return to - from;
    }

    Object item(int index) {
        return chunk[index];
    }

    void replace(int index, Object item) {
        chunk[index] = item;
    }

    Rows part(int partFrom, int partTo) {
        return new Rows(chunk, partFrom, partTo);
    }

    /** The index of the first item that does not belong with those before it. The first item always belongs. */
    int endOfRun(Predicate<Object> belongs) {
        int end = from + 1;
        while (end < to && belongs.test(chunk[end])) {
            end++;
        }
        return end;
    }
}
