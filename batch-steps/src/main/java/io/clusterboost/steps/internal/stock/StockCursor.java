package io.clusterboost.steps.internal.stock;

import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.readers.BadRow;
import io.clusterboost.readers.Cursor;
import io.clusterboost.readers.Page;
import io.clusterboost.readers.PageLog;
import io.clusterboost.readers.Range;
import io.clusterboost.steps.internal.chunk.CheckedFailure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.batch.infrastructure.item.ItemStreamReader;
import org.springframework.batch.infrastructure.item.file.FlatFileParseException;
import org.springframework.core.NestedExceptionUtils;

/** Reads a stock reader from its saved state. */
final class StockCursor<T> implements Cursor<T> {

    /**
     * How a step reads.
     *
     * @param discreet whether messages must quote no value
     * @param resumable whether the reader would go on from its saved state with the very next item
     */
    record Manner(boolean keepsBadRows, boolean discreet, boolean resumable) {}

    /** A guess at the heap that an item takes. */
    private static final long ITEM_BYTES = 1 << 10;

    private static final String ITEMS_READ = "clusterboost.items";

    private final ItemStreamReader<? extends T> reader;
    private final String name;
    private final Manner manner;
    private final Runnable onClose;
    private final ExecutionContext state;
    private long read;

    StockCursor(ItemStreamReader<? extends T> reader, String name, Range range, Manner manner, Runnable onClose) {
        this.reader = reader;
        this.name = name;
        this.manner = manner;
        this.onClose = onClose;
        try {
            this.state = ContextText.decode(range.after());
            this.read = state.getLong(ITEMS_READ, 0);
            reader.open(state);
            reader.update(state);
        } catch (RuntimeException | Error failure) {
            close();
            throw failure;
        }
    }

    @Override
    @SuppressWarnings("NullAway") // The null that Page describes.
    public Page<T> next(int maxRows, long maxBytes) {
        long most = Math.max(1, Math.min(maxRows, maxBytes / ITEM_BYTES));
        List<T> items = new ArrayList<>();
        Map<Integer, BadRow> badRows = new LinkedHashMap<>();
        Map<Integer, String> lines = new HashMap<>();
        long started = System.nanoTime();
        boolean ended = false;
        while (!ended && items.size() < most) {
            try {
                T item = reader.read();
                ended = item == null;
                if (item != null) {
                    items.add(item);
                }
            } catch (FlatFileParseException unparsable) {
                // Of the stock readers only this one is known to go on after a bad row.
                BadRow bad = badRow(unparsable);
                if (!manner.keepsBadRows()) {
                    throw bad.toException();
                }
                lines.put(items.size(), unparsable.getInput());
                badRows.put(items.size(), bad);
                items.add(null);
            } catch (Exception failure) {
                if (manner.discreet() && !SqlErrors.isTransient(failure)) {
                    throw new BadDataException(name + ", item " + (read + items.size() + 1) + ": "
                            + failure.getClass().getSimpleName());
                }
                throw failure instanceof RuntimeException unchecked ? unchecked : new CheckedFailure(failure);
            }
        }
        PageLog pages = new PageLog().add(items.size(), System.nanoTime() - started);
        long before = read;
        read += items.size();
        return new StockBatch<>(
                name, before, items, badRows, lines, manner.resumable() ? position() : null, ended, pages);
    }

    private BadRow badRow(FlatFileParseException unparsable) {
        String reason = String.valueOf(
                NestedExceptionUtils.getMostSpecificCause(unparsable).getMessage());
        return new BadRow(name + ", line " + unparsable.getLineNumber(), null, reason, "the line cannot be parsed");
    }

    /** A state that has not moved would make a restart read these items again. */
    private @Nullable String position() {
        String before = ContextText.encode(state);
        reader.update(state);
        if (ContextText.encode(state).equals(before)) {
            return null;
        }
        state.putLong(ITEMS_READ, read);
        return ContextText.encode(state);
    }

    @Override
    public void close() {
        try {
            reader.close();
        } finally {
            onClose.run();
        }
    }
}
