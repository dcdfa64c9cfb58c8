package io.clusterboost.steps.internal.order;

import io.clusterboost.readers.Cursor;
import io.clusterboost.readers.Page;
import io.clusterboost.readers.Range;
import io.clusterboost.readers.Source;
import io.clusterboost.readers.internal.keys.Fingerprints;
import io.clusterboost.steps.internal.partition.Checkpoint;
import io.clusterboost.steps.internal.partition.JdbcPartitionStore;
import io.clusterboost.steps.internal.partition.Partition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/**
 * The keys that later partitions committed while a run still wrote in any order, as far as the source tells them. Not
 * thread-safe.
 */
final class WrittenAhead {

    private static final int PAGE_ROWS = 5000;
    private static final long PAGE_BYTES = 4 << 20;

    private record Committed(List<Range> ranges, long rows) {}

    private interface Written {
        OptionalLong fingerprintOf(Page<?> batch, int index);
    }

    private final Source<?> source;
    private final String settings;
    private final JdbcPartitionStore store;
    private final int partition;
    private final Supplier<Committed> committed = SingletonSupplier.of(this::findCommitted)::obtain;
    private final Map<KeyComparison, Predicate<Object>> known = new HashMap<>();

    WrittenAhead(Source<?> source, String settings, JdbcPartitionStore store, int partition) {
        this.source = source;
        this.settings = settings;
        this.store = store;
        this.partition = partition;
    }

    /** For a key that each of those rows was seen to have from the source. */
    boolean mayHave(KeyComparison key, Object row) {
        return !key.sources().isEmpty() && mayHave(key, row, key::fingerprintOf);
    }

    /** For a key that was not checked. If it has sources, the items were written as they were read. */
    boolean mayHaveTaken(KeyComparison key, @Nullable Object row) {
        if (row == null || key.sources().isEmpty()) {
            return committed.get().rows() > 0;
        }
        return !key.meetsNone(row)
                && mayHave(
                        key,
                        row,
                        (batch, index) -> batch.badRows().containsKey(index)
                                ? OptionalLong.empty()
                                : key.fingerprintOf(batch.items().get(index)));
    }

    private boolean mayHave(KeyComparison key, Object row, Written written) {
        return committed.get().rows() > 0
                && known.computeIfAbsent(key, unknown -> read(key, written)).test(row);
    }

    private Committed findCommitted() {
        List<Partition> all = Partition.inOrderOfInput(store.all());
        List<Range> ranges = new ArrayList<>();
        long rows = 0;
        for (int at = all.size() - 1; all.get(at).number() != partition; at--) {
            Checkpoint reached = all.get(at).checkpoint();
            if (reached.tally().read() > 0) {
                boolean done = all.get(at).state() == Partition.State.DONE;
                Range left = reached.range();
                ranges.add(new Range(
                        all.get(at - 1).checkpoint().range().through(), done ? left.through() : left.after()));
                rows += reached.tally().read();
            }
        }
        return new Committed(ranges, rows);
    }

    private Predicate<Object> read(KeyComparison key, Written written) {
        long rows = committed.get().rows();
        if (rows > Fingerprints.MOST) {
            return row -> true;
        }
        Fingerprints seen = new Fingerprints(rows);
        // The source may have grown since.
        long room = rows + rows / 4 + 100;
        for (Range range : committed.get().ranges()) {
            try (Cursor<?> cursor = source.openKeepingBadRows(settings, range)) {
                cursor.keepValuesOf(key.sources());
                for (boolean more = true; more; ) {
                    Page<?> batch = cursor.next(PAGE_ROWS, PAGE_BYTES);
                    for (int index = 0; index < batch.items().size(); index++) {
                        OptionalLong fingerprint = written.fingerprintOf(batch, index);
                        if (fingerprint.isEmpty() || room-- == 0) {
                            return row -> true;
                        }
                        seen.add(fingerprint.getAsLong());
                    }
                    more = !batch.last();
                }
            }
        }
        return row -> key.fingerprintOf(row).stream().allMatch(seen::contains);
    }
}
