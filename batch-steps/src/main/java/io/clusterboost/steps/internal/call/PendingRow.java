package io.clusterboost.steps.internal.call;

import io.clusterboost.readers.BadRow;
import io.clusterboost.readers.Page;
import io.clusterboost.steps.internal.chunk.RangeReader;
import io.clusterboost.steps.internal.stage.Item;
import io.clusterboost.steps.internal.stage.Row;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A row that is read and not committed. It copies what it needs of its page, which is valid only for a while. */
final class PendingRow<I> {

    final I input;
    final @Nullable BadRow unreadable;
    final String position;
    final String place;
    final List<Map<String, @Nullable String>> asWritten;
    final long progress;
    final Function<String, @Nullable Object> keptValues;

    Row row;

    /** Its items at the call that it has reached, and how many of them have no answer yet. */
    List<Item> items = List.of();

    int unanswered;

    /** Whether any call for it has started. */
    boolean called;

    boolean dropped;
    long inputBytes;
    long bytes;

    /** @param describable whether the row may have to be stored as a reject */
    PendingRow(Page<I> page, int index, String position, boolean describable, Row row) {
        this.input = page.items().get(index);
        this.unreadable = page.badRows().get(index);
        this.position = position;
        this.place = page.placeOf(index);
        this.asWritten = describable ? page.rowsOf(index) : List.of(Map.of());
        this.progress = new RangeReader.Slice<>(page, index, index + 1).progress();
        this.keptValues = column -> page.valueOf(index, column);
        this.row = row;
    }
}
