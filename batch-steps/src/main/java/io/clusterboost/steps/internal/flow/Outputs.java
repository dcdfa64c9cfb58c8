package io.clusterboost.steps.internal.flow;

import io.clusterboost.readers.Page;
import io.clusterboost.steps.internal.chunk.RangeReader;
import io.clusterboost.steps.internal.order.KeyWatch;
import io.clusterboost.steps.internal.stage.ItemKeys;
import io.clusterboost.steps.internal.stage.Part;
import io.clusterboost.steps.internal.stage.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What some rows of one page have become, in order, and the row that each output came from. */
final class Outputs<O> {

    private final Page<?> page;
    private final KeyWatch keys;
    private final List<O> items;

    /** Empty where each row has at most one output. */
    private final List<String> paths = new ArrayList<>();

    private int[] origins;

    Outputs(RangeReader.Slice<?> rows, KeyWatch keys) {
        this.page = rows.batch();
        this.keys = keys;
        this.items = new ArrayList<>(rows.rows());
        this.origins = new int[rows.rows()];
    }

    void add(int index, O output) {
        keys.check(page, index, output);
        origins[items.size()] = index;
        items.add(output);
    }

    @SuppressWarnings("unchecked") // The last stage gives what the writer takes.
    void addAll(int index, Row row) {
        for (Part part : row.parts()) {
            if (items.size() == origins.length) {
                origins = Arrays.copyOf(origins, 2 * origins.length);
            }
            add(index, (O) part.value());
            paths.add(part.path());
        }
    }

    List<O> items() {
        return items;
    }

    /** For each output, the index of its row in the page. */
    int[] origins() {
        return origins;
    }

    /**
     * The output's key at a stage of this name that follows the write.
     *
     * @param number unique within the run. It tells apart rows with no position, whose places may read the same.
     */
    String keyOf(int at, long number, String stage, ItemKeys itemKeys) {
        int row = origins[at];
        return itemKeys.of(
                stage,
                page.positionAfter(row),
                () -> page.placeOf(row) + " " + number,
                paths.isEmpty() ? "" : paths.get(at));
    }

    /** Where the outputs begin that came from the same row as this one. */
    int startOfRow(int at) {
        int start = at;
        while (start > 0 && origins[start - 1] == origins[at]) {
            start--;
        }
        return start;
    }

    int endOfRow(int at) {
        int end = at + 1;
        while (end < items.size() && origins[end] == origins[at]) {
            end++;
        }
        return end;
    }
}
