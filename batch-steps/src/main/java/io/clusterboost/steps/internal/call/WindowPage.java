package io.clusterboost.steps.internal.call;

import io.clusterboost.readers.BadRow;
import io.clusterboost.readers.PageLog;
import io.clusterboost.steps.internal.stage.Row;
import io.clusterboost.steps.internal.stage.StagedPage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rows of a {@link Window}, as a chunk takes them. */
record WindowPage<I>(List<PendingRow<I>> rows, List<I> items, Map<Integer, BadRow> badRows, boolean last, PageLog pages)
        implements StagedPage<I> {

    WindowPage(List<PendingRow<I>> rows, boolean last, PageLog pages) {
        this(rows, rows.stream().map(row -> row.input).toList(), unreadableAmong(rows), last, pages);
    }

    @Override
    public Row rowAt(int index) {
        return rows.get(index).row;
    }

    @Override
    public void keep(int index, Row further) {
        rows.get(index).row = further;
    }

    private static <I> Map<Integer, BadRow> unreadableAmong(List<PendingRow<I>> rows) {
        Map<Integer, BadRow> bad = new HashMap<>();
        for (int index = 0; index < rows.size(); index++) {
            BadRow unreadable = rows.get(index).unreadable;
            if (unreadable != null) {
                bad.put(index, unreadable);
            }
        }
        return bad;
    }

    @Override
    public List<Map<String, @Nullable String>> rowsOf(int index) {
        return rows.get(index).asWritten;
    }

    @Override
    public @Nullable Object valueOf(int index, String column) {
        return rows.get(index).keptValues.apply(column);
    }

    @Override
    public String positionAfter(int index) {
        return rows.get(index).position;
    }

    @Override
    public String placeOf(int index) {
        return rows.get(index).place;
    }

    @Override
    public long size() {
        return rows.stream().mapToLong(row -> row.progress).sum();
    }
}
