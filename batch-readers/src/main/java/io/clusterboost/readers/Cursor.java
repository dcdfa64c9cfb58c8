package io.clusterboost.readers;

/** Reads one range in order, on one thread. It holds no connection between calls unless it streams one query. */
public interface Cursor<T> extends AutoCloseable {

    /** Reads at least one row unless the range is used up, and stops at about {@code maxBytes} of heap. */
    Batch<T> next(int maxRows, long maxBytes);

    /** Whether a pooled connection stays borrowed until {@link #close}. */
    default boolean holdsConnection() {
        return false;
    }

    @Override
    void close();
}
