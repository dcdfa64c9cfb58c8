package io.clusterboost.writers.internal.compare;

import static io.clusterboost.writers.internal.compare.Comparison.list;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.columns.TableColumn.Filling;
import io.clusterboost.writers.internal.route.ArrayRoute;
import io.clusterboost.writers.internal.route.BoundColumn;
import io.clusterboost.writers.internal.route.Route;
import io.clusterboost.writers.internal.route.Statements;
import io.clusterboost.writers.internal.route.TargetTable;
import io.clusterboost.writers.internal.values.ChunkRows;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/**
 * An upsert that leaves unchanged rows unwritten, on a PostgreSQL table where nothing could tell. Where most rows differ,
 * it takes {@code MERGE} if the order of rows cannot matter, and else the plain route.
 */
public final class ChangedRowsRoute implements Route {

    /** Static, since a thread may write through one instance and then find another in the writer's caches. */
    private static final ThreadLocal<String> LAST_ROUTE = ThreadLocal.withInitial(() -> "");

    private final TargetTable target;
    private final List<TableColumn> key;
    private final ArrayRoute arrays;
    private final Route plain;
    private final List<BoundColumn> fields;
    private final List<BoundColumn> updated;
    private final List<TableColumn> notGiven;
    private final Prospects prospects = new Prospects();

    private ChangedRowsRoute(TargetTable target, List<TableColumn> key, ArrayRoute arrays, Route plain) {
        this.target = target;
        this.key = key;
        this.arrays = arrays;
        this.plain = plain;
        this.fields = arrays.template().parameters();
        this.updated = new Statements(target, fields).updated(key);
        this.notGiven = target.table().writableColumns().stream()
                .filter(column -> !BoundColumn.columnsOf(fields).contains(column))
                .toList();
    }

    /** Empty for a table with a trigger, a rule or row security, and where the plain upsert would refuse every row. */
    public static Optional<Route> around(
            Route plain, TargetTable target, List<TableColumn> key, List<BoundColumn> fields) {
        return ArrayRoute.ofValues(target, fields)
                .map(arrays -> new ChangedRowsRoute(target, key, arrays, plain))
                .filter(route ->
                        !route.updated.isEmpty() && route.notGiven.stream().noneMatch(TableColumn::required))
                .map(route -> route);
    }

    @Override
    public void write(Connection connection, ChunkRows rows) throws SQLException {
        Optional<Comparison> comparison = rows.size() < Comparison.FEWEST_ROWS
                ? Optional.empty()
                : Comparison.lookUp(connection, target, key, arrays).filter(found -> isUnseen(found.traits));
        int from = rows.from();
        if (comparison.isEmpty()) {
            LAST_ROUTE.set("");
        }
        while (comparison.isPresent() && rows.to() - from >= Comparison.FEWEST_ROWS) {
            from = writeSome(connection, comparison.get(), rows.part(from, rows.to()));
        }
        if (from < rows.to()) {
            plain.write(connection, rows.part(from, rows.to()));
        }
    }

    /** That of the last rows that this thread wrote. */
    @Override
    public String name(ChunkRows rows) {
        String last = LAST_ROUTE.get();
        return last.isEmpty() ? plain.name(rows) : last;
    }

    private boolean isUnseen(TableTraits traits) {
        return !traits.watched() && (notGiven.isEmpty() || !traits.checked());
    }

    /** Returns the index after the last row that it wrote. */
    private int writeSome(Connection connection, Comparison comparison, ChunkRows rows) throws SQLException {
        Slice slice = comparison.sliceOf(rows);
        boolean large = slice.rows().size() >= Comparison.FEWEST_ROWS;
        if (large && prospects.areGood()) {
            Comparison.Result<Integer> result =
                    comparison.run(connection, upsert(comparison, slice), slice, PreparedStatement::getUpdateCount);
            LAST_ROUTE.set("an upsert of only the rows that differ");
            prospects.compared(result.rows().size(), result.answer());
            return result.rows().to();
        }
        ChunkRows written = rows.part(rows.from(), Math.min(rows.to(), rows.from() + ArrayRoute.MOST_ROWS));
        if (slice.span().isPresent() && mayMerge(comparison.traits)) {
            LAST_ROUTE.set("MERGE");
            written = comparison
                    .run(connection, merge(comparison, slice), slice, PreparedStatement::getUpdateCount)
                    .rows();
        } else {
            LAST_ROUTE.set("");
            plain.write(connection, written);
        }
        prospects.passedOver(written.size());
        return written.to();
    }

    /** A sequence would number the new rows in the order of the join. */
    private boolean mayMerge(TableTraits traits) {
        return traits.mergeable() && notGiven.stream().allMatch(column -> column.filling() == Filling.NONE);
    }

    /**
     * A row that another transaction has marked in {@code xmax} may be about to change or go. It is written, and so waited
     * for, as by the plain upsert. That upsert leaves its own mark on the rows that it makes.
     */
    private String upsert(Comparison sql, Slice slice) {
        return sql.with()
                + """
                insert into %1$s (%2$s) overriding system value select %3$s from cb_items v
                where not exists (select from %1$s t where %4$s and %5$s and (t.xmax = 0 or t.xmax = t.xmin))
                order by v.cb_item
                on conflict (%6$s) do update set %7$s""".formatted(
                                target.sqlName(),
                                list(fields, sql::name),
                                list(fields, sql::assigned),
                                sql.sameKey(slice),
                                sql.sameValues(updated),
                                list(
                                        fields.stream()
                                                .filter(field -> key.contains(field.column()))
                                                .toList(),
                                        sql::name),
                                list(updated, field -> sql.name(field) + " = excluded." + sql.name(field)));
    }

    /** It fails if another session has just inserted a key. The search for a bad row then writes the rows again. */
    private String merge(Comparison sql, Slice slice) {
        return sql.with()
                + """
                merge into %s t using cb_items v on %s when matched then update set %s
                when not matched then insert (%s) overriding system value values (%s)""".formatted(
                                target.sqlName(),
                                sql.sameKey(slice),
                                list(updated, field -> sql.name(field) + " = " + sql.assigned(field)),
                                list(fields, sql::name),
                                list(fields, sql::assigned));
    }
}
