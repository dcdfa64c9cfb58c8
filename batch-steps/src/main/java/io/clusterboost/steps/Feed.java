package io.clusterboost.steps;

import io.clusterboost.readers.Batch;
import io.clusterboost.readers.Cursor;
import io.clusterboost.readers.PageLog;
import org.jspecify.annotations.Nullable;

/** Hands out a cursor's rows in runs. Rows that a chunk had no time for are kept for the next one. */
final class Feed<I> implements AutoCloseable {

    /** The items of a batch from one index up to another. */
    record Run<I>(Batch<I> batch, int from, int to) {

        int rows() {
            return to - from;
        }

        Run<I> endingAt(int index) {
            return new Run<>(batch, from, index);
        }

        boolean endsRange() {
            return batch.last() && to == batch.items().size();
        }

        /** Null if reading cannot resume after this run. */
        @Nullable
        String position() {
            return to == 0 ? null : batch.positionAfter(to - 1);
        }

        long progress() {
            int items = batch.items().size();
            return items == 0 ? batch.size() : batch.size() * to / items - batch.size() * from / items;
        }
    }

    private final Cursor<I> cursor;
    private final PageLog pages;
    private final long maxBytes;
    private @Nullable Batch<I> batch;
    private int used;

    Feed(Cursor<I> cursor, PageLog pages, long maxBytes) {
        this.cursor = cursor;
        this.pages = pages;
        this.maxBytes = maxBytes;
    }

    /** The next rows, which come again unless they are {@link #consumed}. */
    Run<I> next(int maxRows) {
        if (batch == null) {
            batch = cursor.next(maxRows, maxBytes);
            pages.addAll(batch.pages());
            used = 0;
        }
        return new Run<>(batch, used, used + Math.min(maxRows, batch.items().size() - used));
    }

    void consumed(Run<I> run) {
        used = run.to();
        if (used == run.batch().items().size()) {
            batch = null;
        }
    }

    boolean holdsConnection() {
        return cursor.holdsConnection();
    }

    @Override
    public void close() {
        cursor.close();
    }
}
