package io.clusterboost.readers;

import io.clusterboost.jdbc.Internal;
import java.util.List;

/** Reads one range in order, on one thread. It holds no connection between calls unless it streams one query. */
public interface Cursor<T> extends AutoCloseable {

    /** Reads at least one row unless the range is used up, and stops at about {@code maxBytes} of heap. */
    Page<T> next(int maxRows, long maxBytes);

    /** Asks, before the first read, that {@link Page#valueOf} give these columns of a {@code Distinction}. */
    @Internal
    default void keepValuesOf(List<String> columns) {}

    /** Whether a pooled connection stays borrowed until {@link #close}. */
    default boolean holdsConnection() {
        return false;
    }

    @Override
    void close();
}
