package io.clusterboost.readers;

import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Consecutive rows of a range. A batch is valid until its cursor is called again. */
public interface Page<T> {

    /**
     * A page whose items each have a position, which also names them in messages.
     *
     * @param input what {@link Source#describe} gives
     * @param positionAfter by index in the page
     */
    static <T> Page<T> of(String input, List<T> items, IntFunction<String> positionAfter, boolean last) {
        record Simple<T>(String input, List<T> items, IntFunction<String> positions, boolean last) implements Page<T> {
            @Override
            public String positionAfter(int index) {
                return positions.apply(index);
            }

            @Override
            public String placeOf(int index) {
                return input + ", " + positionAfter(index);
            }
        }
        return new Simple<>(input, items, positionAfter, last);
    }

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

    /** Names the item at this index in the same way whenever it is read. A place alone may be shortened. */
    default String identityOf(int index) {
        return placeOf(index) + positionAfter(index);
    }

    /** How much of {@link Plan#size} these items stand for. */
    default long size() {
        return items().size();
    }

    /** How the rows were fetched, as the report names it after "read by"; empty where there is only one way. */
    default String route() {
        return "";
    }

    /** The fetches that this call made, for the report. */
    default PageLog pages() {
        return new PageLog();
    }
}
