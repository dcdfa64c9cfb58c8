package io.clusterboost.writers;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.Table;
import io.clusterboost.jdbc.internal.statements.Rollbacks;
import io.clusterboost.mapping.Column;
import io.clusterboost.mapping.Terms;
import io.clusterboost.writers.internal.effects.Destination;
import io.clusterboost.writers.internal.effects.Footprint;
import io.clusterboost.writers.internal.route.DeleteRoute;
import io.clusterboost.writers.internal.route.TableOptions;
import io.clusterboost.writers.internal.route.TargetTable;
import io.clusterboost.writers.internal.table.TableLookup;
import io.clusterboost.writers.internal.table.Transactions;
import io.clusterboost.writers.internal.values.BoundGetters;
import io.clusterboost.writers.internal.values.ChunkRows;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ExecutionContext;

/**
 * Deletes the row that has each item's key. A row that is already gone is no error, so an item may come twice. The item's
 * other properties are not looked at. Thread-safe.
 */
public final class DeleteWriter<T> implements DatabaseWriter<T> {

    private record Bound(TargetTable target, List<TableColumn> key, BoundGetters<DeleteRoute> routes) {}

    private final DataSource dataSource;
    private final TableOptions options;
    private final TableLookup<Bound> lookup;

    DeleteWriter(DataSource dataSource, TableOptions options) {
        this.dataSource = dataSource;
        this.options = options;
        this.lookup = new TableLookup<>(dataSource, options.table(), this::bind);
    }

    private Bound bind(TargetTable target) {
        List<TableColumn> key = options.key().isEmpty()
                ? target.key(List.of())
                : options.key().stream().map(target::column).toList();
        return new Bound(
                target, key, new BoundGetters<>(options.type(), getters -> DeleteRoute.of(target, key, getters)));
    }

    @Override
    public DataSource dataSource() {
        return dataSource;
    }

    /** Empty, so that a tombstone may have any other columns. */
    @Override
    public List<Column> columns() {
        lookup.afresh();
        return List.of();
    }

    @Override
    public Destination destination() {
        Bound bound = lookup.recent();
        Terms terms = Terms.NONE
                .withFixed(Destination.TABLE, bound.target().table().quotedName())
                .withFixed(Destination.MODE, "delete")
                .withFixed(
                        Destination.KEY,
                        bound.key().stream().map(TableColumn::name).collect(Collectors.toSet()));
        return new Destination(
                terms, List.of(new Destination.Filled(bound.target().table(), Destination.Growth.UNKNOWN)), true);
    }

    @Override
    public List<Footprint> footprints() {
        Bound bound = lookup.recent();
        return List.of(new Footprint(
                dataSource,
                bound.target().table(),
                new Footprint.Effect(false, bound.key(), bound.key(), List.of()),
                options.type()));
    }

    @Override
    public Optional<String> unknownEffect() {
        Table table = lookup.recent().target().table();
        return Optional.of(table.name() + " refers to itself")
                .filter(reason -> table.dialect().constraints().refersToItself(new Sql(dataSource), table));
    }

    @Override
    public void open(ExecutionContext context) {
        lookup.afresh();
    }

    @Override
    public void requireRollback() {
        Rollbacks.requireOfTable(dataSource, options.table());
    }

    @Override
    public void write(Chunk<? extends T> chunk) {
        if (!chunk.isEmpty()) {
            BoundGetters<DeleteRoute> routes = lookup.recent().routes();
            ChunkRows all = new ChunkRows(chunk.getItems().toArray(), 0, chunk.size());
            Transactions.within(
                    dataSource,
                    options.table(),
                    connection -> routes.forEachRun(all, (route, rows) -> route.write(connection, rows)));
        }
    }
}
