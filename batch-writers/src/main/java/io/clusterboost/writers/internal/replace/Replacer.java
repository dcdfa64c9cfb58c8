package io.clusterboost.writers.internal.replace;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.statements.Rollbacks;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.Terms;
import io.clusterboost.writers.Publication;
import io.clusterboost.writers.TableWriter;
import io.clusterboost.writers.Writers;
import io.clusterboost.writers.internal.effects.Footprint;
import io.clusterboost.writers.internal.route.BoundColumn;
import io.clusterboost.writers.internal.route.TargetTable;
import io.clusterboost.writers.internal.table.ChunkRouter;
import io.clusterboost.writers.internal.table.TableLookup;
import io.clusterboost.writers.internal.table.Transactions;
import io.clusterboost.writers.internal.values.ChunkRows;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.util.ConcurrentLruCache;

/**
 * Stages a run's rows in a table of its own or, where there can be none, in the bytes that the step keeps. Those bytes
 * always name the columns that the items gave. Thread-safe.
 */
public final class Replacer {

    private static final int RUNS_KEPT = 16;

    private final Sql sql;
    private final ReplaceOptions options;
    private final TableLookup<ReplacedTable> lookup;
    private final ConcurrentLruCache<String, Optional<TableLookup<Stager>>> stagings;
    private final ThreadLocal<String> lastRoute = new ThreadLocal<>();

    public Replacer(DataSource dataSource, ReplaceOptions options) {
        this.sql = new Sql(dataSource);
        this.options = options;
        this.lookup = new TableLookup<>(
                dataSource, options.table().table(), target -> new ReplacedTable(sql, target, options));
        this.stagings = new ConcurrentLruCache<>(
                RUNS_KEPT,
                run -> Optional.of(StagingTable.of(sql, run))
                        .filter(StagingTable::exists)
                        .map(staging -> new TableLookup<>(
                                dataSource, staging.name(), target -> new Stager(staging, target, options.table()))));
    }

    public Terms terms() {
        ReplacedTable table = lookup.afresh();
        return new ChunkRouter(table.target, options.table())
                .destination()
                .terms()
                .withFixed(
                        "the target's filter",
                        List.of(options.filter().text(), options.filter().values()));
    }

    public void prepare(String run) {
        Rollbacks.requireOfTable(sql.dataSource(), options.table().table());
        ReplacedTable table = lookup.afresh();
        // A mistake in the filter shows now, and not after all the work.
        table.list(
                "select 1 from %s where 1 = 0 and %s"
                        .formatted(table.sqlName(), options.filter().text()),
                options.filter().values(),
                row -> true);
        new ReplaceHistory(table).prepare();
        StagingTable staging = StagingTable.of(sql, run);
        staging.tryToCreate(table);
        if (UnchangedRows.mayPay(table) && staging.exists()) {
            TargetTable.lookUp(sql.dataSource(), staging.name())
                    .copy()
                    .ifPresent(new UnchangedRows(table, staging)::create);
        }
        stagings.remove(run);
    }

    public byte[] stage(String run, List<?> items) throws SQLException {
        if (items.isEmpty()) {
            return new byte[0];
        }
        ReplacedTable table = lookup.recent();
        Optional<Stager> staging = stagings.get(run).map(TableLookup::recent);
        staging.ifPresent(stager -> Transactions.within(
                sql.dataSource(), table.name(), connection -> lastRoute.set(stager.write(connection, table, items))));
        Set<StagedRun> shapes = new LinkedHashSet<>();
        List<StagedRun> runs = new ArrayList<>();
        table.forEachRun(items, (fields, rows) -> {
            ItemChecks checks = new ItemChecks(table, fields, rows);
            checks.refuseNulls();
            checks.refuseOutsiders();
            List<String> columns = fields.stream().map(BoundColumn::name).toList();
            if (staging.isPresent()) {
                shapes.add(new StagedRun(columns, List.of()));
            } else {
                runs.add(new StagedRun(columns, valuesOf(fields, rows)));
            }
        });
        runs.addAll(shapes);
        return StagedRun.bytesOf(runs);
    }

    /** That of the last items that this thread staged. */
    public String routeOf(String run) {
        return stagings.get(run).map(staging -> lastRoute.get()).orElse("looking up each row");
    }

    private static List<List<@Nullable Object>> valuesOf(List<BoundColumn> fields, ChunkRows rows) {
        List<List<@Nullable Object>> all = new ArrayList<>();
        for (int index = rows.from(); index < rows.to(); index++) {
            List<@Nullable Object> values = new ArrayList<>(fields.size());
            for (BoundColumn field : fields) {
                values.add(ItemChecks.valueOf(field, rows, index));
            }
            all.add(values);
        }
        return all;
    }

    /** The items are {@code asRead} in a step with no stages. */
    public void publish(Publication publication, boolean asRead) throws Exception {
        ReplacedTable table = lookup.afresh();
        StagingTable staging = StagingTable.of(sql, publication.run());
        boolean joined = staging.exists();
        if (joined) {
            table.rules.analyze(sql, staging.name());
        }
        Set<List<String>> shapes = new HashSet<>();
        StagedRun.forEach(publication, run -> shapes.add(run.columns()));
        List<TableColumn> given = givenColumns(table, shapes);
        AtomicReference<String> counts = new AtomicReference<>("");
        publication.once(all -> {
            if (joined) {
                // A restart may have gained the right to a table.
                TableWriter<Map<String, Object>> writer = new Writers(sql.dataSource()).table(staging.name());
                StagedRun.forEach(all, run -> writer.write(new Chunk<>(run.maps(given))));
            }
            Difference difference = joined
                    ? new JoinedDifference(table, staging, given, shapes.size() == 1)
                    : new RowByRowDifference(table, all, given);
            boolean keysAsRead = asRead || options.allows(ReplaceOptions.Allowance.KEYS_OF_INPUT);
            counts.set(new Switchover(table, all, difference, keysAsRead).run());
        });
        publication.report("Replaced", Objects.requireNonNull(counts.get()));
        moveSequences(table).ifPresent(advice -> publication.report("Sequences", advice));
        staging.drop();
    }

    /** A map that lacks a column which others give has a null for it, unless that could also mean its default. */
    private static List<TableColumn> givenColumns(ReplacedTable table, Set<List<String>> shapes) {
        List<TableColumn> given = new ArrayList<>();
        for (TableColumn column : table.target.table().columns()) {
            long giving = shapes.stream()
                    .filter(shape -> shape.contains(column.name()))
                    .count();
            if (giving > 0 && giving < shapes.size() && column.filling() == TableColumn.Filling.DEFAULT) {
                throw new BadDataException(
                        "Nothing in %s was replaced, since only some items give %s, which has a default. Give it in all or in none."
                                .formatted(table.name(), column.name()));
            }
            if (giving > 0) {
                given.add(column);
            }
        }
        return given;
    }

    private Optional<String> moveSequences(ReplacedTable table) {
        return Footprint.moveSequences(
                List.of(new ChunkRouter(table.target, options.table()).footprint(sql.dataSource())));
    }

    /** Also does what a manager that died just after publishing has left undone. */
    public void discard(String run) {
        StagingTable staging = StagingTable.of(sql, run);
        if (staging.exists()) {
            staging.drop();
            moveSequences(lookup.afresh());
        }
    }
}
