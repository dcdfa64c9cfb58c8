package io.clusterboost.readers.internal.query;

import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.mapping.internal.text.StoredText;
import io.clusterboost.readers.Plan;
import io.clusterboost.readers.Range;
import io.clusterboost.readers.internal.page.Sizes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.logging.LogFactory;
import org.springframework.dao.DataAccessException;

/** Divides a table or query by key. The ranges need only be about equal, since an idle worker has one split. */
public record KeyRanges(Selection selection) {

    /** Counting this many takes a millisecond or two. Beyond them an estimate will do. */
    private static final long COUNTED_ROWS = 20_000;

    /** The last range ends at the last key that there is now, so that a step ends however many rows are added. */
    public Plan plan(String settings, int partitions, long fewestRows, long maxRows) {
        if (maxRows == 0) {
            return new Plan(settings, List.of(), 0);
        }
        if (!selection.key().exists()) {
            return new Plan(settings, List.of(Range.ALL), Math.min(maxRows, estimate()));
        }
        String last = maxRows == JdbcOptions.ALL_ROWS
                ? null
                : positionOfRow(Range.ALL, maxRows).orElse(null);
        new KeyCheck(selection).requireUnique(new Range(null, last));
        boolean byValue =
                last == null && selection.key().isNumber() && selection.key().declaredUnique();
        String end = last != null
                ? last
                : new KeyRanges(byValue ? selection.unfiltered() : selection)
                        .lastPosition()
                        .orElse(null);
        if (end == null) {
            return new Plan(settings, List.of(), 0);
        }
        Range whole = new Range(null, end);
        if (byValue) {
            return byValue(settings, whole, partitions, fewestRows);
        }
        long rows = last != null ? maxRows : count(whole, COUNTED_ROWS);
        if (last == null && rows == COUNTED_ROWS) {
            rows = partitions > 1 ? countAll() : Math.max(rows, estimate());
        }
        return new Plan(settings, byRank(whole, rows, Sizes.ranges(rows, partitions, fewestRows)), rows);
    }

    public Optional<String> split(Range range, long keepAtLeast, long keepAtMost) {
        if (!selection.key().exists()) {
            return Optional.empty();
        }
        long half = count(range, 2 * Math.min(keepAtMost, Long.MAX_VALUE / 2)) / 2;
        return half < Math.max(1, keepAtLeast) ? Optional.empty() : positionOfRow(range, half);
    }

    /** Touches only the ends of the index. The filter is left out, as it could turn that into a scan. */
    private Plan byValue(String settings, Range whole, int partitions, long fewestRows) {
        Key key = selection.key();
        KeyRanges table = new KeyRanges(selection.unfiltered());
        boolean filtered = !selection.filter().text().isEmpty();
        long seen = table.count(Range.ALL, COUNTED_ROWS);
        if (seen < COUNTED_ROWS) {
            long rows = filtered ? count(whole, seen) : seen;
            return new Plan(settings, byRank(whole, rows, Sizes.ranges(rows, partitions, fewestRows)), rows);
        }
        // One end is the range's own, as a cut beyond it would let later rows in.
        BigInteger end = new BigDecimal(StoredText.split(Objects.requireNonNull(whole.through()))
                        .get(0))
                .toBigInteger();
        boolean descending = key.parts().get(0).descending();
        BigInteger least = descending ? end : table.number("min(" + key.columns() + ")");
        BigInteger greatest = descending ? table.number("max(" + key.columns() + ")") : end;
        BigInteger span = greatest.subtract(least).add(BigInteger.ONE);
        long inTable = table.estimate(span, seen);
        long rows = filtered ? estimate() : inTable;
        int ranges = Sizes.ranges(inTable, partitions, fewestRows);
        List<String> cuts = new ArrayList<>();
        for (int cut = 1; cut < ranges; cut++) {
            int share = descending ? ranges - cut : cut;
            BigInteger offset = span.multiply(BigInteger.valueOf(share)).divide(BigInteger.valueOf(ranges));
            cuts.add(key.position(least.add(offset).subtract(BigInteger.ONE)));
        }
        return new Plan(settings, Range.between(cuts, whole.through()), rows);
    }

    private List<Range> byRank(Range whole, long rows, int ranges) {
        List<String> cuts = new ArrayList<>();
        Range rest = whole;
        for (int cut = 1; cut < ranges; cut++) {
            Optional<String> position = positionOfRow(rest, rows / ranges);
            if (position.isEmpty() || position.get().equals(whole.through())) {
                break;
            }
            cuts.add(position.get());
            rest = new Range(position.get(), whole.through());
        }
        return Range.between(cuts, whole.through());
    }

    private Optional<String> lastPosition() {
        return new KeyRanges(selection.keyedBy(selection.key().reversed())).positionOfRow(Range.ALL, 1);
    }

    /** Rows are numbered from 1. */
    public Optional<String> positionOfRow(Range range, long number) {
        Key key = selection.key();
        return OpenQuery.first(selection, selection.slice(key.columns(), range, number - 1, 1), key::read)
                .map(key::position);
    }

    public long count(Range range, long atMost) {
        Clause keys = selection.slice(selection.key().columns(), range, 0, Math.max(1, atMost));
        return OpenQuery.first(selection, keys.between("select count(*) from (", ") counted"), row -> row.getLong(1))
                .orElseThrow();
    }

    private long countAll() {
        return number("count(*)").longValue();
    }

    private BigInteger number(String aggregate) {
        return OpenQuery.first(selection, selection.select(aggregate, Clause.NONE), row -> row.getBigDecimal(1))
                .map(BigDecimal::toBigInteger)
                .orElseThrow();
    }

    /** Keys with few gaps count the rows better than statistics do; with none of those, the first rows set the pace. */
    private long estimate(BigInteger span, long seen) {
        double all = span.doubleValue();
        long estimate = estimate();
        if (estimate >= seen) {
            return all <= 2.0 * estimate && estimate <= 2 * all ? span.longValue() : estimate;
        }
        String key = selection.key().columns();
        Clause spread = selection
                .slice(key, Range.ALL, 0, seen)
                .between("select max(" + key + "), min(" + key + ") from (", ") sampled");
        double first = OpenQuery.first(selection, spread, row -> row.getDouble(1) - row.getDouble(2) + 1)
                .orElseThrow();
        return Math.round(all / first * seen);
    }

    /** The number of rows, as far as the database can tell without reading them; otherwise 0. */
    private long estimate() {
        if (selection.verbatim() != null) {
            return 0;
        }
        Clause query = selection.select("1", Clause.NONE);
        try {
            return selection
                    .dialect()
                    .reads()
                    .estimate(query.text(), !selection.filter().text().isEmpty())
                    .flatMap(estimate ->
                            OpenQuery.first(selection, new Clause(estimate.sql(), query.values()), estimate.rows()))
                    .orElse(0L);
        } catch (DataAccessException refusal) {
            if (SqlErrors.isTransient(refusal)) {
                throw refusal;
            }
            // A user may have the right to read a view, and not to see its plan.
            LogFactory.getLog(KeyRanges.class).debug("No estimate for " + selection.name(), refusal);
            return 0;
        }
    }
}
