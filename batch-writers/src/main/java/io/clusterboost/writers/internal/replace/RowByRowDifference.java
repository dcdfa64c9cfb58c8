package io.clusterboost.writers.internal.replace;

import static java.util.stream.Collectors.joining;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.Writes;
import io.clusterboost.writers.Publication;
import io.clusterboost.writers.TableWriter;
import io.clusterboost.writers.Writers;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.infrastructure.item.Chunk;

/** For a run with no {@link StagingTable}: looks each staged row up, and keeps the table's keys in memory. */
final class RowByRowDifference implements Difference {

    private static final int DELETED_AT_ONCE = 100;

    private record Found(List<@Nullable Object> key, boolean covered, boolean differs) {}

    private final ReplacedTable table;
    private final Publication publication;
    private final List<TableColumn> given;
    private final List<TableColumn> changeable;

    /** By their keys' texts, the covered rows that nothing has accounted for. */
    private final Map<String, List<@Nullable Object>> missing = new LinkedHashMap<>();

    // Both by the place among the staged rows.
    private final BitSet changed = new BitSet();
    private final BitSet added = new BitSet();
    private int staged;

    RowByRowDifference(ReplacedTable table, Publication publication, List<TableColumn> given) {
        this.table = table;
        this.publication = publication;
        this.given = given;
        this.changeable = table.changeable(given);
    }

    @Override
    public Sizes compare(List<List<@Nullable Object>> rejectedKeys) throws Exception {
        Condition filter = table.options.filter();
        String keys = "select %s from %s where %s".formatted(table.listOf(table.key), table.sqlName(), filter.text());
        table.list(table.rules.current(keys), filter.values(), table::keyIn)
                .forEach(key -> missing.put(ReplacedTable.textOf(key), key));
        int covered = missing.size();
        Set<String> newKeys = new HashSet<>();
        StagedRun.forEach(publication, run -> run.maps(given).forEach(row -> compare(row, newKeys)));
        int unstaged = missing.size();
        rejectedKeys.forEach(key ->
                find(key, Condition.of("1 = 0")).ifPresent(found -> missing.remove(ReplacedTable.textOf(found.key()))));
        return new Sizes(staged, covered, missing.size(), unstaged - missing.size());
    }

    private void compare(Map<String, Object> row, Set<String> newKeys) {
        List<@Nullable Object> key = keyOf(row);
        Optional<Found> found = find(key, differsFrom(row));
        if (found.isPresent() && !found.get().covered()) {
            throw table.refusal(FOREIGN, key);
        }
        if (found.isPresent()
                ? missing.remove(ReplacedTable.textOf(found.get().key())) == null
                : !newKeys.add(ReplacedTable.textOf(key))) {
            throw table.refusal(REPEATED, key);
        }
        added.set(staged, found.isEmpty());
        changed.set(staged++, found.filter(Found::differs).isPresent());
    }

    private Condition differsFrom(Map<String, Object> row) {
        return new Condition(
                changeable.stream()
                        .map(column ->
                                " or " + table.rules.differs(column, table.quoted(column), table.placeholder(column)))
                        .collect(joining("", "1 = 0", "")),
                valuesOf(row));
    }

    private List<@Nullable Object> valuesOf(Map<String, Object> row) {
        List<@Nullable Object> values = new ArrayList<>();
        changeable.forEach(column -> values.add(new ReplacedTable.Typed(column, row.get(column.name()))));
        return values;
    }

    private Optional<Found> find(List<@Nullable Object> key, Condition differs) {
        Condition filter = table.options.filter();
        Condition having = table.having(key);
        String query = "select %s, case when %s then 1 else 0 end, case when %s then 1 else 0 end from %s where %s"
                .formatted(table.listOf(table.key), filter.text(), differs.text(), table.sqlName(), having.text());
        Sql.Row<Found> found =
                row -> new Found(table.keyIn(row), row.getInt(key.size() + 1) == 1, row.getInt(key.size() + 2) == 1);
        return table
                .list(
                        table.rules.current(query),
                        filter.and(differs).and(having).values(),
                        found)
                .stream()
                .findFirst();
    }

    @Override
    public List<Condition> missing() {
        List<Condition> each = missing.values().stream().map(table::having).toList();
        List<Condition> batches = new ArrayList<>();
        for (int from = 0; from < each.size(); from += DELETED_AT_ONCE) {
            List<Condition> some = each.subList(from, Math.min(each.size(), from + DELETED_AT_ONCE));
            batches.add(new Condition(
                    some.stream().map(Condition::text).collect(joining(" or ", "(", ")")),
                    some.stream().flatMap(one -> one.values().stream()).toList()));
        }
        return batches;
    }

    @Override
    public long updateChanged() throws Exception {
        // The update writer is faster, but cannot set the spelling of the key that it finds a row by.
        String[] set = changeable.stream()
                .filter(column -> !table.key.contains(column))
                .map(TableColumn::name)
                .toArray(String[]::new);
        String[] by = table.key.stream().map(TableColumn::name).toArray(String[]::new);
        Consumer<Chunk<Map<String, Object>>> update = set.length == changeable.size() && set.length > 0
                ? writer().update(set).by(by)::write
                : rows -> rows.forEach(this::updateWithKey);
        return write(changed, update);
    }

    private void updateWithKey(Map<String, Object> row) {
        Writes writes = table.target.dialect().writes();
        Condition having = table.having(keyOf(row));
        String set = changeable.stream()
                .map(column -> table.quoted(column) + " = " + writes.placeholder(column))
                .collect(joining(", "));
        List<@Nullable Object> values = valuesOf(row);
        values.addAll(having.values());
        table.update("update %s set %s where %s".formatted(table.sqlName(), set, having.text()), values);
    }

    @Override
    public long insertNew() throws Exception {
        return write(added, writer()::write);
    }

    private TableWriter<Map<String, Object>> writer() {
        return new Writers(table.sql.dataSource()).table(table.sqlName());
    }

    private long write(BitSet which, Consumer<Chunk<Map<String, Object>>> writer) throws Exception {
        if (!which.isEmpty()) {
            AtomicInteger place = new AtomicInteger();
            StagedRun.forEach(publication, run -> {
                Chunk<Map<String, Object>> rows = new Chunk<>();
                for (Map<String, Object> row : run.maps(given)) {
                    if (which.get(place.getAndIncrement())) {
                        rows.add(row);
                    }
                }
                writer.accept(rows);
            });
        }
        return which.cardinality();
    }

    private List<@Nullable Object> keyOf(Map<String, Object> row) {
        List<@Nullable Object> key = new ArrayList<>();
        table.key.forEach(column -> key.add(row.get(column.name())));
        return key;
    }
}
