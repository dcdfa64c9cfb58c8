package io.clusterboost.readers;

import io.clusterboost.mapping.Column;
import io.clusterboost.mapping.Terms;
import io.clusterboost.readers.internal.jdbc.ItemType;
import io.clusterboost.readers.internal.jdbc.JdbcCursor;
import io.clusterboost.readers.internal.jdbc.JdbcGroups;
import io.clusterboost.readers.internal.jdbc.JdbcTraits;
import io.clusterboost.readers.internal.jdbc.RowReader;
import io.clusterboost.readers.internal.jdbc.Selections;
import io.clusterboost.readers.internal.jdbc.SourceTerms;
import io.clusterboost.readers.internal.keys.SourceTraits;
import io.clusterboost.readers.internal.page.Sizes;
import io.clusterboost.readers.internal.page.StrictCursor;
import io.clusterboost.readers.internal.query.JdbcOptions;
import io.clusterboost.readers.internal.query.KeyChoice;
import io.clusterboost.readers.internal.query.KeyRanges;
import io.clusterboost.readers.internal.query.Selection;
import io.clusterboost.readers.internal.query.SnapshotChoice;
import io.clusterboost.readers.internal.query.Stamp;
import io.clusterboost.readers.internal.stock.SourceReader;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.infrastructure.item.ItemStreamReader;
import org.springframework.util.Assert;

/**
 * The rows of a table or a query. Immutable and thread-safe: each setting gives a new source.
 *
 * <p>Rows come in key order, and reading resumes by key. Rows without a key are streamed in one query, which cannot
 * be split, and which only a stock step can resume. An export or a plain copy reads one point in time.
 */
public final class JdbcSource<T> implements Source<T> {

    private final JdbcOptions options;
    private final ItemType<T> itemType;
    private final int defaultThreads;
    private final Selections selections;

    JdbcSource(JdbcOptions options, ItemType<T> itemType, int defaultThreads) {
        this(options, itemType, defaultThreads, new Selections(options, itemType));
    }

    private JdbcSource(JdbcOptions options, ItemType<T> itemType, int defaultThreads, Selections selections) {
        this.options = options;
        this.itemType = itemType;
        this.defaultThreads = defaultThreads;
        this.selections = selections;
    }

    /** Keeps the rows that meet a condition in SQL, which may have {@code :name} parameters. Conditions add up. */
    public JdbcSource<T> where(String condition) {
        return with(changed -> changed.conditions.add(condition));
    }

    public JdbcSource<T> where(String condition, String name, @Nullable Object value) {
        return where(condition).param(name, value);
    }

    public JdbcSource<T> where(String condition, Map<String, ?> parameters) {
        return where(condition).params(parameters);
    }

    /** Gives a named parameter its value. A collection stands for a list of values, as after {@code in}. */
    public JdbcSource<T> param(String name, @Nullable Object value) {
        return with(changed -> changed.parameters.put(name, value));
    }

    public JdbcSource<T> params(Map<String, ?> parameters) {
        return with(changed -> changed.parameters.putAll(parameters));
    }

    /**
     * Orders the rows by these columns of the result, each optionally followed by {@code desc}. A table's own key
     * breaks ties. Where there is none, the columns are checked to be unique before any row is read.
     */
    public JdbcSource<T> key(String... columns) {
        return with(changed -> changed.key = commaSeparated(columns));
    }

    /** As {@link #changedSinceLastRun(String, Duration)}, with an overlap of five seconds. */
    public JdbcSource<T> changedSinceLastRun(String column) {
        return changedSinceLastRun(column, Duration.ofSeconds(5));
    }

    /**
     * Has a parallel step read only the rows that are new or changed since it last completed. Some may come again in the
     * next run, so its writer must take repeats.
     *
     * @param column a timestamp that every insert and update sets
     * @param overlap how far a stamp from an application's clock may be behind the start of its transaction
     */
    public JdbcSource<T> changedSinceLastRun(String column, Duration overlap) {
        Assert.isTrue(!overlap.isNegative(), "The overlap cannot be negative");
        return with(changed -> changed.stamp = new Stamp(column, overlap));
    }

    private void refuseChanges(String use) {
        Assert.state(
                options.stamp == null,
                () -> "changedSinceLastRun(...) is for a parallel step that reads single rows, and not for " + use);
    }

    /** Reads only the first rows in key order, over the whole step and all its restarts. */
    public JdbcSource<T> maxRows(long rows) {
        if (rows < 0) {
            throw new IllegalArgumentException("The row limit cannot be negative, as " + rows + " is.");
        }
        return with(changed -> changed.maxRows = rows);
    }

    /**
     * Has a parallel step first copy the rows to a work table in their database, in one statement, and read that. The
     * point in time then outlasts a stop and a restart of the database, and rows without a key can be split and resumed.
     */
    public JdbcSource<T> snapshot() {
        return with(changed -> changed.snapshot = SnapshotChoice.WORK_TABLE);
    }

    /** Reads each row as it stands when its turn comes, also in a step that would read one point in time. */
    public JdbcSource<T> live() {
        return with(changed -> changed.snapshot = SnapshotChoice.LIVE);
    }

    /** Runs one short query for each page, and holds no connection in between. This is the default. */
    public JdbcSource<T> paging() {
        return strategy(false, 1);
    }

    /** Runs one query and streams its rows, holding a connection of its own meanwhile. */
    public JdbcSource<T> cursor() {
        return strategy(true, 1);
    }

    /** As {@link #multithread(int)}, with {@code batch.thread.pool.size} threads. */
    public JdbcSource<T> multithread() {
        return multithread(defaultThreads);
    }

    /**
     * Makes {@link #reader} page through several ranges at once, so that rows come in no order. A parallel step
     * does that by itself, and ignores this number.
     */
    public JdbcSource<T> multithread(int threads) {
        return strategy(false, Sizes.positive("number of threads", threads));
    }

    /** Fixes the rows per fetch, which has no bearing on the rows per transaction. */
    public JdbcSource<T> pageSize(int rows) {
        return with(changed -> changed.pageSize = Sizes.positive("page size", rows));
    }

    /** A cursor's word for {@link #pageSize}. */
    public JdbcSource<T> fetchSize(int rows) {
        return pageSize(rows);
    }

    /** Leaves these columns unread, and lets optional ones of these names stay empty. A {@code RowMapper} gets all. */
    public JdbcSource<T> ignore(String... names) {
        return with(changed -> changed.ignored = Stream.concat(changed.ignored.stream(), Stream.of(names))
                .distinct()
                .toList());
    }

    /** The zone of local times, for a column that has offsets on only one side, in the database or in the item. */
    public JdbcSource<T> zone(ZoneId zone) {
        return with(changed -> changed.zone = zone);
    }

    /** Names the source in messages and in a stock step's context. */
    public JdbcSource<T> named(String name) {
        return with(changed -> changed.name = name);
    }

    /** Gives map rows the names and types of a table's columns, as a parallel step with no processor does itself. */
    public JdbcSource<T> columnsOf(String table) {
        return new JdbcSource<>(options, itemType.columnsOf(() -> options.dataSource, table), defaultThreads);
    }

    /**
     * Makes one item of the rows that share these columns, ordered by {@link #key}. Nothing divides a group: a row
     * limit reaches to the end of its last one, and a bad row makes its whole group bad.
     */
    public Source<List<T>> groupBy(String... columns) {
        refuseChanges("groups");
        List<String> group = KeyChoice.grouped(List.of(), commaSeparated(columns));
        Assert.notEmpty(group, "Name the columns to group by");
        JdbcSource<T> rows = with(changed -> changed.key = KeyChoice.grouped(group, options.key));
        return new JdbcGroups<>(rows.selections, rows.options, itemType, group.size(), !options.key.isEmpty());
    }

    /**
     * Stands for a statement that runs once for each range of this table's keys, with this source's parameters. It has
     * {@code key > :from and key <= :to} for a key that is a number, or {@code :range} for any key.
     */
    public RangeStatement perRange(String statement) {
        Assert.state(
                options.snapshot != SnapshotChoice.WORK_TABLE,
                "A statement per range runs on the table itself, so it cannot have a snapshot().");
        refuseChanges("a statement per range");
        return new RangeStatement(selections, options, statement);
    }

    @Override
    public List<String> names() {
        List<Column> shaped = itemType.shape().get().wanted();
        return (shaped.isEmpty() ? RowReader.offered(Selection.of(options), options) : shaped)
                .stream().map(Column::name).filter(name -> !name.isEmpty()).toList();
    }

    @Override
    public JdbcSource<T> shapedFor(List<Column> target) {
        return new JdbcSource<>(options, itemType.shapedFor(target), defaultThreads);
    }

    @Override
    public ItemStreamReader<T> reader() {
        refuseChanges("a stock reader");
        // A long query is described by its first words, which two queries may share.
        String name = describe() + (options.name != null ? "" : "#" + (options.from + options.conditions).hashCode());
        // A page joins the step's transaction, and a user's mapper may count on the step's thread.
        boolean ahead = options.streamed && itemType.mapper() == null;
        int threads = options.threads > 1 || ahead ? options.threads : 0;
        return new SourceReader<>(
                with(changed -> changed.trailed = true), name, threads, options.pageSize, options.observations);
    }

    @Override
    public String describe() {
        return options.describe();
    }

    @Override
    public Plan plan(int partitions) {
        String settings = selections.settle();
        Selection selection = selections.planned(settings);
        long fewestRows =
                itemType.rowReader(selection, options).unbounded() ? Sizes.FEWEST_UNBOUNDED_ROWS : Sizes.FEWEST_ROWS;
        return divide(settings, partitions, fewestRows);
    }

    @Override
    public Plan plan(int partitions, long fewestRows) {
        return divide(selections.settle(), partitions, fewestRows);
    }

    private Plan divide(String settings, int partitions, long fewestRows) {
        return new KeyRanges(selections.planned(settings))
                .plan(settings, selections.isUndivided() ? 1 : partitions, fewestRows, options.maxRows);
    }

    @Override
    public Optional<String> obstacle(String settings) {
        return selections.obstacle(settings);
    }

    @Override
    public Terms terms(String settings) {
        return SourceTerms.ofRows(selections, settings, options, itemType);
    }

    @Override
    public Cursor<T> open(String settings, Range range) {
        return new StrictCursor<>(openKeepingBadRows(settings, range));
    }

    @Override
    public Cursor<T> openKeepingBadRows(String settings, Range range) {
        return new JdbcCursor<>(itemType.rowReader(selections.planned(settings), options), options, range);
    }

    @Override
    public Optional<String> split(String settings, Range range, long keepAtLeast, long keepAtMost) {
        return selections.isUndivided()
                ? Optional.empty()
                : new KeyRanges(selections.planned(settings)).split(range, keepAtLeast, keepAtMost);
    }

    @Override
    public SourceTraits<T> traits() {
        return new JdbcTraits<>(
                this,
                options,
                itemType,
                selections,
                (otherOptions, otherSelections) ->
                        new JdbcSource<>(otherOptions, itemType, defaultThreads, otherSelections));
    }

    private JdbcSource<T> strategy(boolean streamed, int threads) {
        return with(changed -> {
            changed.streamed = streamed;
            changed.threads = threads;
        });
    }

    private JdbcSource<T> with(Consumer<JdbcOptions> change) {
        JdbcOptions changed = options.copy();
        change.accept(changed);
        return new JdbcSource<>(changed, itemType, defaultThreads);
    }

    private static List<String> commaSeparated(String... columns) {
        return Arrays.stream(columns)
                .flatMap(each -> Arrays.stream(each.split(",")))
                .toList();
    }
}
