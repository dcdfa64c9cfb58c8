package io.clusterboost.readers;

import java.util.List;

/** Fails at the first bad row. */
record StrictCursor<T>(Cursor<T> lenient) implements Cursor<T> {

    @Override
    public Batch<T> next(int maxRows, long maxBytes) {
        Batch<T> batch = lenient.next(maxRows, maxBytes);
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
