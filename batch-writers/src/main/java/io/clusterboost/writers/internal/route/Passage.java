package io.clusterboost.writers.internal.route;

import io.clusterboost.mapping.internal.shape.RowMap;
import io.clusterboost.mapping.internal.wire.WireRow;
import io.clusterboost.writers.internal.values.ColumnConversion;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Passes on the fields of one query's undecoded rows, where encoding their values would give the same bytes. Any other
 * field takes the way of every value, and meets its checks there.
 */
final class Passage {

    private static final int CLOSED = -1;

    private final WireRow first;

    /** By written column: its place in the rows, and the size up to which a field is sure to fit. */
    private final int[] places;

    private final long[] mostBytes;

    private Passage(RowMap row, WireRow first, BoundColumn[] fields, WireFormat[] formats) {
        this.first = first;
        this.places = new int[fields.length];
        this.mostBytes = new long[fields.length];
        for (int at = 0; at < fields.length; at++) {
            int place = row.names().indexOf(fields[at].getter().name());
            places[at] = place >= 0 && formats[at].takes(first.type(place)) ? place : CLOSED;
            // No text has more characters than bytes.
            mostBytes[at] = Integer.BYTES + (long) ColumnConversion.longestIn(fields[at].column());
        }
    }

    /** Null if the item is no undecoded row. The last passage serves again if the row is like its own. */
    static @Nullable Passage of(Object item, @Nullable Passage last, BoundColumn[] fields, WireFormat[] formats) {
        if (!(item instanceof RowMap row) || row.wire() == null) {
            return null;
        }
        return last != null && last.first.isLike(row.wire()) ? last : new Passage(row, row.wire(), fields, formats);
    }

    boolean isOpenToAll() {
        return IntStream.of(places).noneMatch(place -> place == CLOSED);
    }

    /** Writes the item's field for this column; false if its value has to be encoded. */
    boolean pass(Object item, int column, CopyBuffer out) {
        WireRow row = ((RowMap) item).wire();
        int place = places[column];
        if (row == null || place == CLOSED || row.size(place) > mostBytes[column]) {
            return false;
        }
        out.putBytes(row.bytes(), row.start(place), row.size(place));
        return true;
    }
}
