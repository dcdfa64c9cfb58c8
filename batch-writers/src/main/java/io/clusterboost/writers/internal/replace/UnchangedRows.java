package io.clusterboost.writers.internal.replace;

import static java.util.stream.Collectors.joining;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.writers.internal.compare.Comparison;
import io.clusterboost.writers.internal.compare.Slice;
import io.clusterboost.writers.internal.route.BoundColumn;
import io.clusterboost.writers.internal.route.CopyTarget;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * On PostgreSQL, the items that a worker has found in the table as they are. They wait in arrays, thousands to a row, each
 * with the version ({@code xmin}) of the row that it equals. While those versions stand, the publication has only the rest
 * of the table to look at. If one has changed, the items join the others in the {@link StagingTable}.
 */
record UnchangedRows(ReplacedTable table, StagingTable staging) {

    /** Changes when a column is added, dropped or renamed, which alters rows and leaves their versions as they are. */
    private static final String DEFINITION = "(select string_agg(attrelid || ':' || xmin, ' ' order by attnum)"
            + " from pg_attribute where attrelid = ?::regclass)";

    /** Whether the database can compare, and the table has enough rows for that. */
    static boolean mayPay(ReplacedTable table) {
        String enough = "select 1 from %s offset %d limit 1".formatted(table.sqlName(), Comparison.FEWEST_ROWS - 1);
        return table.target.dialect().writes().hasBinaryCopy()
                && table.sql.first(enough, row -> true).isPresent();
    }

    void create(CopyTarget types) {
        StringJoiner columns = new StringJoiner(", ")
                .add("cb_count int")
                .add("cb_version xid[]")
                .add("cb_definition text");
        // LZ4 halves what goes to the log at no cost in time. The server's other method takes longer than comparing.
        String packing = hasLz4() ? " set compression lz4" : " set storage external";
        StringJoiner storage = new StringJoiner(", ").add("alter cb_version" + packing);
        for (TableColumn column : table.target.table().columns()) {
            columns.add(table.quoted(column) + " " + types.arrayTypeOf(column));
            storage.add("alter " + table.quoted(column) + packing);
        }
        table.sql.insertIfAbsent(
                "create table %1$s (%2$s); alter table %1$s %3$s".formatted(staging.unchanged(), columns, storage));
        table.sql.update(
                "insert into " + staging.unchanged() + " (cb_definition) select " + DEFINITION, table.sqlName());
    }

    private boolean hasLz4() {
        String offered =
                "select 1 from pg_settings where name = 'default_toast_compression' and 'lz4' = any (enumvals)";
        return table.sql.first(offered, row -> true).isPresent();
    }

    /** Keeps the unchanged items of a slice, and answers with the places of the others, counted from 1. */
    Comparison.Result<Integer[]> keep(Connection connection, Comparison sql, Slice slice, List<BoundColumn> fields)
            throws SQLException {
        List<TableColumn> changeable = table.changeable(BoundColumn.columnsOf(fields));
        List<BoundColumn> compared = fields.stream()
                .filter(field -> changeable.contains(field.column()))
                .toList();
        String insert = sql.with()
                + """
                insert into %1$s (%2$s, cb_version, cb_count)
                select %2$s, cb_version, cardinality(array_remove(cb_version, null)) from cb_arrays,
                  (select array(select t.xmin from cb_items v left join %3$s t on %4$s and %5$s order by v.cb_item)
                     cb_version offset 0) cb_found
                returning array_positions(cb_version, null)""".formatted(
                                staging.unchanged(),
                                Comparison.list(fields, sql::name),
                                table.sqlName(),
                                sql.sameKey(slice),
                                sql.sameValues(compared));
        return sql.run(connection, insert, slice, statement -> {
            try (ResultSet row = statement.getResultSet()) {
                row.next();
                return (Integer[]) row.getArray(1).getArray();
            }
        });
    }

    /**
     * Returns how many items stand for themselves. If there are any, {@link StagingTable#rest} then has the keys of the
     * other rows that the filter names. Call within the publication, once it has its turn.
     *
     * @param alike whether all items gave the same columns, so that all of those were compared
     */
    long confirm(List<TableColumn> given, boolean alike) {
        long kept = !staging.keepsUnchanged() ? 0 : number("select sum(cb_count) from " + staging.unchanged());
        if (kept == 0 || (alike && hasSameColumns() && countStanding() == kept && !stagesOneAgain())) {
            return kept;
        }
        unpack(given);
        return 0;
    }

    private boolean hasSameColumns() {
        String altered = "select 1 from " + staging.unchanged() + " where cb_definition <> " + DEFINITION;
        return table.sql.first(altered, row -> true, table.sqlName()).isEmpty();
    }

    /** A row that two items equal counts once. One statement takes both figures, so that they are of one instant. */
    private long countStanding() {
        Condition filter = table.options.filter();
        StringJoiner arrays = new StringJoiner(", ");
        StringJoiner join = new StringJoiner(" and ");
        for (TableColumn column : table.key) {
            arrays.add("unnest(%1$s) %1$s".formatted(table.quoted(column)));
            join.add("cb_kept.%1$s = %2$s.%1$s".formatted(table.quoted(column), table.sqlName()));
        }
        List<@Nullable Object> values = new ArrayList<>(filter.values());
        values.addAll(filter.values());
        // The server takes each array for ten items, and may then join them in a loop.
        table.sql.update("set local enable_nestloop = off; set local work_mem = '64MB'");
        table.update(
                """
                create unlogged table %1$s as
                select %2$s, null::bigint cb_covered from %3$s where %4$s and not exists (
                  select from (select %5$s, unnest(cb_version) cb_version from %6$s) cb_kept
                  where %7$s and cb_kept.cb_version = %3$s.xmin)
                union all select %8$s count(*) from %3$s where %4$s""".formatted(
                                staging.rest(),
                                table.listOf(table.key),
                                table.sqlName(),
                                filter.text(),
                                arrays,
                                staging.unchanged(),
                                join,
                                "null, ".repeat(table.key.size())),
                values);
        // The table has just been read, so looking its changed rows up beats reading it again.
        table.sql.update(
                "set local enable_nestloop to default; set local work_mem to default; set local random_page_cost = 1.1");
        long covered = number("delete from " + staging.rest() + " where cb_covered is not null returning cb_covered");
        table.rules.analyze(table.sql, staging.rest());
        return covered - number("select count(*) from " + staging.rest());
    }

    /** Whether a staged item has the key of a row that is not among the rest, which may be a key that comes twice. */
    private boolean stagesOneAgain() {
        return number("""
                        with cb_new as materialized (select %s from %s s where not exists (select from %s t where %s))
                        select count(*) from cb_new s join %s t on %4$s""".formatted(
                        table.listOf(table.key), staging.name(), staging.rest(), table.sameKey("t"), table.sqlName()))
                > 0;
    }

    private void unpack(List<TableColumn> given) {
        String arrays = given.stream()
                .map(column -> "unnest(%1$s) %1$s".formatted(table.quoted(column)))
                .collect(joining(", "));
        String values = given.stream()
                .map(column -> Comparison.isText(column)
                        ? table.quoted(column)
                        : "cast(" + table.quoted(column)
                                + table.placeholder(column).substring("cast(?".length()))
                .collect(joining(", "));
        table.update(
                "insert into %s (%s) select %s from (select %s, unnest(cb_version) cb_version from %s) cb_kept where cb_version is not null"
                        .formatted(staging.name(), table.listOf(given), values, arrays, staging.unchanged()),
                List.of());
        table.rules.analyze(table.sql, staging.name());
    }

    private long number(String query) {
        return table.list(query, List.of(), row -> row.getLong(1)).get(0);
    }
}
