package io.clusterboost.steps;

import io.clusterboost.readers.Batch;
import io.clusterboost.readers.Cursor;
import io.clusterboost.readers.Fingerprints;
import io.clusterboost.readers.Range;
import io.clusterboost.readers.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Predicate;

/**
 * The keys that later partitions committed while a run still wrote in any order. Each of those rows had the source's
 * key, so the source tells them. Not thread-safe.
 */
final class WrittenAhead {

    private static final int PAGE_ROWS = 5000;
    private static final long PAGE_BYTES = 4 << 20;

    private final Source<?> source;
    private final String settings;
    private final JdbcPartitionStore store;
    private final int partition;
    private final Map<KeyComparison, Predicate<Object>> known = new HashMap<>();

    WrittenAhead(Source<?> source, String settings, JdbcPartitionStore store, int partition) {
        this.source = source;
        this.settings = settings;
        this.store = store;
        this.partition = partition;
    }

    boolean mayHave(KeyComparison key, Object row) {
        return known.computeIfAbsent(key, this::find).test(row);
    }

    private Predicate<Object> find(KeyComparison key) {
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
        if (ranges.isEmpty() || key.sources().isEmpty()) {
            return row -> false;
        }
        return rows > Fingerprints.MOST ? row -> true : read(key, ranges, rows);
    }

    private Predicate<Object> read(KeyComparison key, List<Range> ranges, long rows) {
        Fingerprints written = new Fingerprints(rows);
        // The source may have grown since.
        long room = rows + rows / 4 + 100;
        for (Range range : ranges) {
            try (Cursor<?> cursor = source.openKeepingBadRows(settings, range)) {
                cursor.keepValuesOf(key.sources());
                for (boolean more = true; more; ) {
                    Batch<?> batch = cursor.next(PAGE_ROWS, PAGE_BYTES);
                    for (int index = 0; index < batch.items().size(); index++) {
                        OptionalLong fingerprint = key.fingerprintOf(batch, index);
                        if (fingerprint.isEmpty() || room-- == 0) {
                            return row -> true;
                        }
                        written.add(fingerprint.getAsLong());
                    }
                    more = !batch.last();
                }
            }
        }
        return row -> key.fingerprintOf(row).stream().allMatch(written::contains);
    }
}
