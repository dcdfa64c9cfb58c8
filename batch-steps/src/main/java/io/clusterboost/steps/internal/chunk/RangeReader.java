package io.clusterboost.steps.internal.chunk;

import io.clusterboost.readers.Cursor;
import io.clusterboost.readers.Page;
import io.clusterboost.readers.PageLog;
import org.jspecify.annotations.Nullable;

/** Hands out a cursor's rows in slices. Rows that a chunk had no time for are kept for the next one. */
public final class RangeReader<I> implements AutoCloseable {

    /** The items of a batch from one index up to another. */
    public record Slice<I>(Page<I> batch, int from, int to) {

        public int rows() {
            return to - from;
        }

        public Slice<I> endingAt(int index) {
            return new Slice<>(batch, from, index);
        }

        boolean endsRange() {
            return batch.last() && to == batch.items().size();
        }

        /** Null if reading cannot resume after this slice. */
        public @Nullable String position() {
            return to == 0 ? null : batch.positionAfter(to - 1);
        }

        /** Input with no positions is one transaction, of which no part can be done again alone. */
        public boolean canResume() {
            return !batch.items().isEmpty() && batch.positionAfter(batch.items().size() - 1) != null;
        }

        public long progress() {
            int items = batch.items().size();
            return items == 0 ? batch.size() : batch.size() * to / items - batch.size() * from / items;
        }
    }

    private final Cursor<I> cursor;
    private final PageLog pages;
    private final long maxBytes;
    private @Nullable Page<I> batch;
    private int used;

    RangeReader(Cursor<I> cursor, PageLog pages, long maxBytes) {
        this.cursor = cursor;
        this.pages = pages;
        this.maxBytes = maxBytes;
    }

    /** The next rows, which come again unless they are {@link #consumed}. */
    Slice<I> next(int maxRows) {
        if (batch == null) {
            batch = cursor.next(maxRows, maxBytes);
            pages.addAll(batch.pages());
            used = 0;
        }
        return new Slice<>(batch, used, used + Math.min(maxRows, batch.items().size() - used));
    }

    void consumed(Slice<I> slice) {
        used = slice.to();
        if (used == slice.batch().items().size()) {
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
