package io.clusterboost.writers.internal.compare;

import io.clusterboost.jdbc.internal.columns.KeyColumn;
import io.clusterboost.writers.internal.route.ArrayRoute;
import io.clusterboost.writers.internal.route.BoundColumn;
import io.clusterboost.writers.internal.values.ChunkRows;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one statement, of which the database takes no two for the same. Otherwise the later of two could be passed
 * over as unchanged while the earlier is written. It ends before a key that repeats, or of which that cannot be told.
 *
 * @param span present if the keys are numbers that lie so close that reading all between them beats looking each one up
 */
public record Slice(ChunkRows rows, Optional<Span> span) {

    record Span(long least, long greatest) {}

    private static final int WIDEST_GAP = 4;

    static Slice of(ChunkRows all, List<BoundColumn> key, TableTraits traits) {
        ChunkRows rows = all.part(all.from(), Math.min(all.to(), all.from() + ArrayRoute.MOST_ROWS));
        List<KeyColumn> columns = key.stream()
                .map(field -> new KeyColumn(traits.equalityOf(field.column()), value -> value, false))
                .toList();
        Optional<Span> ascending = key.size() == 1 && columns.get(0).equality().isOfWholeNumbers()
                ? ascending(rows, key.get(0))
                : Optional.empty();
        return ascending.isPresent()
                ? new Slice(rows, ascending.filter(span -> isDense(span, rows.size())))
                : new Slice(rows.part(rows.from(), endOfDistinct(rows, key, columns)), Optional.empty());
    }

    private static Optional<Span> ascending(ChunkRows rows, BoundColumn key) {
        long least = 0;
        long last = 0;
        for (int index = rows.from(); index < rows.to(); index++) {
            if (!(key.valueAt(rows, index) instanceof Number number)
                    || (index > rows.from() && number.longValue() <= last)) {
                return Optional.empty();
            }
            last = number.longValue();
            least = index == rows.from() ? last : least;
        }
        return Optional.of(new Span(least, last));
    }

    /** The difference is unsigned, so that it cannot overflow. */
    private static boolean isDense(Span span, int rows) {
        return Long.compareUnsigned(span.greatest() - span.least(), (long) WIDEST_GAP * rows) < 0;
    }

    private static int endOfDistinct(ChunkRows rows, List<BoundColumn> key, List<KeyColumn> columns) {
        Set<Long> seen = new HashSet<>(2 * rows.size());
        @Nullable Object[] values = new Object[key.size()];
        for (int index = rows.from(); index < rows.to(); index++) {
            for (int at = 0; at < values.length; at++) {
                values[at] = key.get(at).valueAt(rows, index);
            }
            OptionalLong fingerprint = KeyColumn.fingerprint(columns, values);
            if (fingerprint.isEmpty() || !seen.add(fingerprint.getAsLong())) {
                return index;
            }
        }
        return rows.to();
    }
}
