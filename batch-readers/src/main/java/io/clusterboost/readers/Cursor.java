package io.clusterboost.readers;

import java.util.List;

/** Reads one range in order, on one thread. It holds no connection between calls unless it streams one query. */
public interface Cursor<T> extends AutoCloseable {

    /** Reads at least one row unless the range is used up, and stops at about {@code maxBytes} of heap. */
    Page<T> next(int maxRows, long maxBytes);

    /** Asks, before the first read, that {@link Page#valueOf} give these columns. A step asks only where the source has vouched for them. */
    default void keepValuesOf(List<String> columns) {}

    /** Whether a pooled connection stays borrowed until {@link #close}. */
    default boolean holdsConnection() {
        return false;
    }

    @Override
    default void close() {}
}
