package io.clusterboost.writers.internal.export;

import io.clusterboost.mapping.internal.shape.RowMap;
import io.clusterboost.mapping.internal.wire.WireRow;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the exported columns in rows that are still as the database sent them. Not thread-safe. */
final class UndecodedRows {

    private final ExportColumns columns;
    private @Nullable WireRow first;
    private int[] fields = {};
    private boolean complete;

    UndecodedRows(ExportColumns columns) {
        this.columns = columns;
    }

    /** Null for any other item, and for a row that lacks a column or has only nulls, which take more care. */
    @Nullable
    WireRow wireOf(Object item) {
        if (!(item instanceof RowMap row) || row.wire() == null) {
            return null;
        }
        WireRow wire = row.wire();
        if (first == null || !first.isLike(wire)) {
            first = wire;
            fields = columns.names().stream().mapToInt(row.names()::indexOf).toArray();
            complete = IntStream.of(fields).allMatch(field -> field >= 0);
        }
        for (int at = 0; complete && at < fields.length; at++) {
            if (wire.size(fields[at]) > Integer.BYTES) {
                return wire;
            }
        }
        return null;
    }

    /** In the row that was last asked for. */
    int fieldOf(int column) {
        return fields[column];
    }
}
