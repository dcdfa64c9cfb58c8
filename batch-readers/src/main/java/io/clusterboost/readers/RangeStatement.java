package io.clusterboost.readers;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.statements.ChangedTable;
import io.clusterboost.jdbc.internal.statements.Rollbacks;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.Terms;
import io.clusterboost.mapping.internal.text.StoredText;
import io.clusterboost.readers.internal.jdbc.Selections;
import io.clusterboost.readers.internal.jdbc.SourceTerms;
import io.clusterboost.readers.internal.query.JdbcOptions;
import io.clusterboost.readers.internal.query.Key;
import io.clusterboost.readers.internal.query.KeyRanges;
import io.clusterboost.readers.internal.query.PlanningSession;
import io.clusterboost.readers.internal.query.RangeSlice;
import io.clusterboost.readers.internal.query.RangeSql;
import io.clusterboost.readers.internal.query.Selection;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.util.Assert;

/**
 * One statement, to be run for each range of a table's keys by a parallel step's {@code execute}. It covers the keys
 * from the least to the greatest that exist when the step is planned. Only the key's index is read. Immutable.
 */
public final class RangeStatement implements Source<RangeSlice> {

    private final Selections selections;
    private final JdbcOptions options;
    private final RangeSql statement;

    RangeStatement(Selections selections, JdbcOptions options, String statement) {
        Assert.state(
                !options.query && options.conditions.isEmpty() && options.key.isEmpty(),
                "A statement per range goes by a table's own key, and would not see a filter. Put conditions in the"
                        + " statement.");
        this.selections = selections;
        this.options = options;
        this.statement = new RangeSql(statement, options.parameters.keySet());
    }

    public DataSource dataSource() {
        return options.dataSource;
    }

    @Override
    public String describe() {
        return options.describe();
    }

    @Override
    public Plan plan(int partitions, long fewestRows) {
        Rollbacks.requireOfStatement(options.dataSource, statement.text());
        String settings = selections.settle(statement.text());
        Selection selection = selections.planned(settings);
        Key key = selection.key();
        if (!key.exists()) {
            throw new BadDataException("The table " + describe() + " has no key to divide it by.");
        }
        if (statement.needsNumbers() && !key.isNumber()) {
            throw new BadDataException("The key (" + key.names() + ") of " + describe() + " is not one number. Write"
                    + " :range in place of the comparisons with :from and :to.");
        }
        if (statement.needsNumbers()) {
            statement.requireBoundsOn(options.from, key.names());
        }
        KeyRanges keys = new KeyRanges(selection);
        // Dividing any other key in advance would walk all of its index. Idle workers get their share by splits.
        Plan plan = keys.plan(settings, key.isNumber() ? partitions : 1, fewestRows, options.maxRows);
        Optional<String> least = keys.positionOfRow(Range.ALL, 1);
        if (least.isEmpty()) {
            return new Plan(settings, List.of(), 0);
        }
        String start = key.isNumber()
                ? key.position(new BigDecimal(StoredText.split(least.get()).get(0)).subtract(BigDecimal.ONE))
                : null;
        List<Range> closed = plan.ranges().stream()
                .map(range -> new Range(range.after() != null ? range.after() : start, range.through()))
                .toList();
        return new Plan(settings, closed, plan.size());
    }

    @Override
    public Terms terms(String settings) {
        return SourceTerms.ofKeys(selections.current(settings, statement.text()), options, statement.text())
                .with("the statement", statement.text().strip())
                .withFixed(
                        "the target's table", ChangedTable.of(statement.text()).orElse(""));
    }

    @Override
    public Optional<String> split(String settings, Range range, long keepAtLeast, long keepAtMost) {
        return new KeyRanges(selections.planned(settings)).split(range, keepAtLeast, keepAtMost);
    }

    @Override
    public Cursor<RangeSlice> open(String settings, Range range) {
        Selection selection = selections.planned(settings);
        KeyRanges keys = new KeyRanges(selection);
        Sql sql = new Sql(options.dataSource);
        RangeSql atMoment = new RangeSql(
                PlanningSession.in(settings).stopClock(statement.text(), sql), options.parameters.keySet());
        return new Cursor<>() {

            private Range rest = range;

            @Override
            public Page<RangeSlice> next(int maxRows, long maxBytes) {
                long started = System.nanoTime();
                Optional<String> end = keys.positionOfRow(rest, maxRows);
                long rows = end.isPresent() ? maxRows : keys.count(rest, maxRows);
                String through = end.orElse(Objects.requireNonNull(rest.through()));
                RangeSlice slice = new RangeSlice(
                        sql,
                        atMoment.bind(selection.key(), new Range(rest.after(), through), options.parameters),
                        rows);
                rest = new Range(through, rest.through());
                PageLog pages = new PageLog().add((int) rows, System.nanoTime() - started);
                return new OneSlice(describe(), List.of(slice), through, through.equals(rest.through()), rows, pages);
            }
        };
    }

    private record OneSlice(
            String table, List<RangeSlice> items, String through, boolean last, long size, PageLog pages)
            implements Page<RangeSlice> {

        @Override
        public String positionAfter(int index) {
            return through;
        }

        @Override
        public String placeOf(int index) {
            return table + ", the rows up to key " + String.join(", ", StoredText.split(through));
        }
    }
}
