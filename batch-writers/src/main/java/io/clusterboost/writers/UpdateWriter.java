package io.clusterboost.writers;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.dialect.Table;
import io.clusterboost.jdbc.internal.statements.Rollbacks;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.Column;
import io.clusterboost.mapping.Terms;
import io.clusterboost.mapping.internal.shape.Getter;
import io.clusterboost.writers.internal.effects.Destination;
import io.clusterboost.writers.internal.effects.Footprint;
import io.clusterboost.writers.internal.route.BoundColumn;
import io.clusterboost.writers.internal.route.TargetTable;
import io.clusterboost.writers.internal.route.UpdateRoute;
import io.clusterboost.writers.internal.table.TableLookup;
import io.clusterboost.writers.internal.table.Transactions;
import io.clusterboost.writers.internal.values.BoundGetters;
import io.clusterboost.writers.internal.values.ChunkRows;
import java.util.List;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.util.Assert;

/**
 * Sets some columns of the row that has each item's key. An item whose row is missing, or has another version, is a bad
 * item. The item's other properties are not looked at. Thread-safe; each option gives a new writer.
 */
public final class UpdateWriter<T> implements DatabaseWriter<T> {

    private record Bound(List<Column> columns, BoundGetters<UpdateRoute> routes, Footprint footprint) {}

    private final DataSource dataSource;
    private final String table;
    private final Class<?> type;
    private final List<String> changed;
    private final List<String> key;
    private final @Nullable String version;
    private final TableLookup<Bound> lookup;

    UpdateWriter(
            DataSource dataSource,
            String table,
            Class<?> type,
            List<String> changed,
            List<String> key,
            @Nullable String version) {
        Assert.notEmpty(changed, () -> "Name the columns of " + table + " that the update sets");
        this.dataSource = dataSource;
        this.table = table;
        this.type = type;
        this.changed = changed;
        this.key = key;
        this.version = version;
        this.lookup = new TableLookup<>(dataSource, table, this::bind);
    }

    /** Finds each row by these columns, and not by the table's own key. They must fit just one row. */
    public UpdateWriter<T> by(String... columns) {
        return new UpdateWriter<>(dataSource, table, type, changed, List.of(columns), version);
    }

    /** Changes a row only if this number is still the item's, and then raises it by one. */
    public UpdateWriter<T> version(String column) {
        return new UpdateWriter<>(dataSource, table, type, changed, key, column);
    }

    @Override
    public DataSource dataSource() {
        return dataSource;
    }

    @Override
    public List<Column> columns() {
        return lookup.afresh().columns();
    }

    @Override
    public Destination destination() {
        Table found = Table.named(dataSource, table, BadDataException::new);
        Terms terms = Terms.NONE
                .withFixed(Destination.TABLE, found.quotedName())
                .withFixed(Destination.MODE, "update")
                .withFixed(
                        Destination.KEY,
                        Destination.namesOf(
                                key.isEmpty()
                                        ? found.key().stream()
                                                .map(TableColumn::name)
                                                .toList()
                                        : key))
                .withFixed(Destination.COLUMNS, Destination.namesOf(changed))
                .withFixed(Destination.COLUMNS, version);
        return new Destination(terms, List.of(new Destination.Filled(found, Destination.Growth.NONE)));
    }

    @Override
    public List<Footprint> footprints() {
        return List.of(lookup.recent().footprint());
    }

    @Override
    public void open(ExecutionContext context) {
        lookup.afresh();
    }

    @Override
    public void requireRollback() {
        Rollbacks.requireOfTable(dataSource, table);
    }

    @Override
    public void write(Chunk<? extends T> chunk) {
        if (!chunk.isEmpty()) {
            BoundGetters<UpdateRoute> routes = lookup.recent().routes();
            ChunkRows all = new ChunkRows(chunk.getItems().toArray(), 0, chunk.size());
            Transactions.within(
                    dataSource,
                    table,
                    connection -> routes.forEachRun(
                            all, (route, rows) -> route.search().write(route, connection, rows)));
        }
    }

    private Bound bind(TargetTable target) {
        List<TableColumn> set = changed.stream().map(target::column).toList();
        List<TableColumn> by = key.isEmpty()
                ? target.key(key)
                : key.stream().map(target::column).toList();
        List<TableColumn> checked =
                Stream.ofNullable(version).map(target::column).toList();
        List<TableColumn> all =
                Stream.of(set, by, checked).flatMap(List::stream).toList();
        if (all.stream().distinct().count() < all.size()) {
            throw new BadDataException("The update of " + table + " names a column twice. Its key and its version"
                    + " cannot be among the columns that it sets.");
        }
        return new Bound(
                all.stream()
                        .map(column -> new Column(
                                column.name(),
                                column.javaType(),
                                true,
                                false,
                                target.dialect().types().otherValues(column),
                                column.typeName()))
                        .toList(),
                new BoundGetters<>(
                        type,
                        getters -> UpdateRoute.of(
                                target,
                                fields(set, getters, target),
                                fields(by, getters, target),
                                fields(checked, getters, target))),
                new Footprint(dataSource, target.table(), new Footprint.Effect(false, by, all, set), type));
    }

    private static List<BoundColumn> fields(List<TableColumn> columns, List<Getter> getters, TargetTable target) {
        return columns.stream()
                .map(column -> BoundColumn.of(column, getters, target, "update"))
                .toList();
    }
}
