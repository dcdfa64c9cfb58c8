package io.clusterboost.writers.internal.replace;

import static java.util.stream.Collectors.joining;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.dialect.Undo;
import io.clusterboost.jdbc.internal.dialect.Writes;
import io.clusterboost.writers.Writers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.infrastructure.item.Chunk;

/** Compares and copies with a few statements that join the table to a {@link StagingTable}. */
final class JoinedDifference implements Difference {

    private static final String STAGED = "s." + StagingTable.REJECTED + " is null";

    /** How many rows the filter names, and how many of them are staged. */
    private record Overlap(long covered, long matched) {}

    private final ReplacedTable table;
    private final String staging;
    private final List<TableColumn> given;
    private final StagingTable tables;
    private final boolean alike;
    private long unchanged;
    private long unmatched;

    /** @param alike whether all items gave the same columns */
    JoinedDifference(ReplacedTable table, StagingTable staging, List<TableColumn> given, boolean alike) {
        this.tables = staging;
        this.alike = alike;
        this.table = table;
        this.staging = staging.name();
        this.given = given;
    }

    @Override
    public Sizes compare(List<List<@Nullable Object>> rejectedKeys) {
        unchanged = new UnchangedRows(table, tables).confirm(given, alike);
        String key = table.listOf(table.key);
        refuseFirst("select %s from %s group by %1$s having count(*) > 1".formatted(key, staging), List.of(), REPEATED);
        Condition filter = table.options.filter();
        if (table.options.isFiltered()) {
            Condition foreign = filter.unmet().and(Condition.of(inStaging()));
            refuseFirst(
                    "select %s from %s where %s".formatted(key, table.sqlName(), foreign.text()),
                    foreign.values(),
                    FOREIGN);
        }
        long staged = table.list("select count(*) from " + staging, List.of(), row -> row.getLong(1))
                .get(0);
        Overlap overlap = overlap();
        long unstaged = overlap.covered() - overlap.matched();
        unmatched = staged - overlap.matched();
        if (rejectedKeys.isEmpty()) {
            return new Sizes(staged + unchanged, overlap.covered() + unchanged, unstaged, 0);
        }
        List<String> columns = Stream.concat(
                        table.key.stream().map(TableColumn::name), Stream.of(StagingTable.REJECTED))
                .toList();
        Chunk<Map<String, Object>> rejects = new Chunk<>();
        for (List<@Nullable Object> values : rejectedKeys) {
            Map<String, Object> row = new LinkedHashMap<>();
            columns.forEach(column -> row.put(column, row.size() < values.size() ? values.get(row.size()) : 1));
            rejects.add(row);
        }
        new Writers(table.sql.dataSource()).table(staging).write(rejects);
        long missing = table.count(missing().get(0));
        return new Sizes(staged + unchanged, overlap.covered() + unchanged, missing, unstaged - missing);
    }

    /** In one statement, or a row that the application adds between two would hide a new one. */
    private Overlap overlap() {
        String rows = unchanged > 0 ? tables.rest() : table.sqlName();
        // Renamed, since the filter's columns do not name their table.
        StringJoiner renamed = new StringJoiner(", ");
        StringJoiner join = new StringJoiner(" and ");
        for (int at = 0; at < table.key.size(); at++) {
            String column = table.quoted(table.key.get(at));
            renamed.add(column + " as cb_key" + at);
            join.add(rows + "." + column + " = cb_key" + at);
        }
        Condition filter = unchanged > 0 ? Condition.ALWAYS : table.options.filter();
        String query = "select count(*), count(cb_key0) from %s left join (select %s from %s) cb_staged on %s where %s"
                .formatted(rows, renamed, staging, join, filter.text());
        return table.list(
                        table.rules.current(query), filter.values(), row -> new Overlap(row.getLong(1), row.getLong(2)))
                .get(0);
    }

    private void refuseFirst(String query, List<@Nullable Object> values, String problem) {
        List<List<@Nullable Object>> keys =
                table.list(query + table.target.dialect().slice(0, 1), values, table::keyIn);
        if (!keys.isEmpty()) {
            throw table.refusal(problem, keys.get(0));
        }
    }

    @Override
    public List<Condition> missing() {
        String unstaged = unchanged == 0
                ? "not " + inStaging()
                : "(%1$s) in (select %1$s from %2$s t where not exists (select 1 from %3$s s where %4$s))"
                        .formatted(table.listOf(table.key), tables.rest(), staging, table.sameKey("t"));
        return List.of(table.options.filter().and(Condition.of(unstaged)));
    }

    @Override
    public long updateChanged() {
        List<TableColumn> columns = table.changeable(given);
        if (columns.isEmpty()) {
            return 0;
        }
        String differs = columns.stream()
                .map(column -> table.rules.differs(column, "t." + table.quoted(column), "s." + table.quoted(column)))
                .collect(joining(" or ", "(", ")"));
        List<String> names = columns.stream().map(table::quoted).toList();
        return table.update(
                table.rules.update(table.sqlName(), staging, table.sameKey("t"), STAGED + " and " + differs, names),
                List.of());
    }

    /** The database numbers a row whose item has a null for its identity. */
    @Override
    public long insertNew() {
        if (unmatched == 0) {
            return 0;
        }
        List<TableColumn> identities = given.stream()
                .filter(column -> column.filling() == TableColumn.Filling.IDENTITY && !table.key.contains(column))
                .toList();
        if (identities.isEmpty()) {
            return insert(given, STAGED);
        }
        String unnumbered = identities.stream()
                .map(column -> "s." + table.quoted(column) + " is null")
                .collect(joining(" and "));
        return insert(given, STAGED + " and not (" + unnumbered + ")")
                + insert(
                        given.stream()
                                .filter(column -> !identities.contains(column))
                                .toList(),
                        STAGED + " and " + unnumbered);
    }

    private long insert(List<TableColumn> columns, String which) {
        Writes writes = table.target.dialect().writes();
        boolean numbered = columns.stream().anyMatch(column -> column.filling() == TableColumn.Filling.IDENTITY);
        String insert =
                "insert into %1$s (%2$s)%3$s select %2$s from %4$s s where %5$s and not exists (select 1 from %1$s t where %6$s) order by %7$s"
                        .formatted(
                                table.sqlName(),
                                table.listOf(columns),
                                numbered ? writes.keepingIdentity() : "",
                                staging,
                                which,
                                table.sameKey("t"),
                                table.listOf(table.key));
        return table.run(insert, List.of(), statement -> {
            Undo zeros = numbered ? writes.keepZeros(statement.getConnection()) : Undo.NOTHING;
            try (zeros) {
                return statement.executeLargeUpdate();
            }
        });
    }

    private String inStaging() {
        return "exists (select 1 from " + staging + " s where " + table.sameKey(table.sqlName()) + ")";
    }
}
