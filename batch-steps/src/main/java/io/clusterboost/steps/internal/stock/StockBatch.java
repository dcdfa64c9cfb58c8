package io.clusterboost.steps.internal.stock;

import io.clusterboost.readers.BadRow;
import io.clusterboost.readers.Page;
import io.clusterboost.readers.PageLog;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Items of a stock reader, whose state is known only after the last of them.
 *
 * @param before how many items came before
 * @param lines the text of the lines that could not be parsed, by index
 */
public record StockBatch<T>(
        String name,
        long before,
        List<T> items,
        Map<Integer, BadRow> badRows,
        Map<Integer, String> lines,
        @Nullable String position,
        boolean last,
        PageLog pages)
        implements Page<T> {

    @Override
    public @Nullable String positionAfter(int index) {
        return index == items.size() - 1 ? position : null;
    }

    @Override
    public String placeOf(int index) {
        BadRow bad = badRows.get(index);
        return bad != null ? bad.place() : name + ", item " + (before + index + 1);
    }

    @Override
    public Map<String, @Nullable String> fieldsOf(int index) {
        return lines.containsKey(index) ? Collections.singletonMap("line", lines.get(index)) : Map.of();
    }

    /** A position depends on where the batch ends. */
    @Override
    public String identityOf(int index) {
        return placeOf(index);
    }
}
