package io.clusterboost.readers;

import io.clusterboost.jdbc.Internal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Consecutive rows of a range. A batch is valid until its cursor is called again. */
public interface Page<T> {

    /** The rows in order, with null in the place of each of {@link #badRows}. */
    List<T> items();

    /** The rows that could not become items, by index. Only {@link Source#openKeepingBadRows} gives any. */
    default Map<Integer, BadRow> badRows() {
        return Map.of();
    }

    /**
     * The row at this index as a file spelled it, by column and in order, with null for no value; empty where the input
     * is not text.
     */
    default Map<String, @Nullable String> fieldsOf(int index) {
        return Map.of();
    }

    /** As {@link #fieldsOf}, for each row of an item that may be a group. */
    default List<Map<String, @Nullable String>> rowsOf(int index) {
        return List.of(fieldsOf(index));
    }

    /** The value that the input has for this item in a column of {@link Cursor#keepValuesOf}; null if none is known. */
    @Internal
    default @Nullable Object valueOf(int index, String column) {
        return null;
    }

    /** Whether the range is known to end with these items. Only the last batch may be empty. */
    boolean last();

    /** The position just after the item at this index; null where reading cannot resume, as with no unique key. */
    @Nullable
    String positionAfter(int index);

    /** Where the item at this index came from, for a message: {@code orders.csv, line 7}, or a table and key. */
    String placeOf(int index);

    /** How much of {@link Plan#size} these items stand for. */
    long size();

    /** The fetches that this call made. */
    PageLog pages();
}
