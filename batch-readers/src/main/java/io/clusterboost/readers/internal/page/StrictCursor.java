package io.clusterboost.readers.internal.page;

import io.clusterboost.readers.Cursor;
import io.clusterboost.readers.Page;
import java.util.List;

/** Fails at the first bad row. */
public record StrictCursor<T>(Cursor<T> lenient) implements Cursor<T> {

    @Override
    public Page<T> next(int maxRows, long maxBytes) {
        Page<T> batch = lenient.next(maxRows, maxBytes);
        if (!batch.badRows().isEmpty()) {
            throw batch.badRows().values().iterator().next().toException();
        }
        return batch;
    }

    @Override
    public void keepValuesOf(List<String> columns) {
        lenient.keepValuesOf(columns);
    }

    @Override
    public boolean holdsConnection() {
        return lenient.holdsConnection();
    }

    @Override
    public void close() {
        lenient.close();
    }
}
