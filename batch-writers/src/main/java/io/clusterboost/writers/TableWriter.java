package io.clusterboost.writers;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.statements.Rollbacks;
import io.clusterboost.mapping.Column;
import io.clusterboost.writers.internal.effects.Destination;
import io.clusterboost.writers.internal.effects.Footprint;
import io.clusterboost.writers.internal.effects.SequenceMover;
import io.clusterboost.writers.internal.replace.Condition;
import io.clusterboost.writers.internal.replace.ReplaceOptions;
import io.clusterboost.writers.internal.route.TableOptions;
import io.clusterboost.writers.internal.route.TableOptions.Mode;
import io.clusterboost.writers.internal.table.ChunkRouter;
import io.clusterboost.writers.internal.table.TableLookup;
import io.clusterboost.writers.internal.table.Transactions;
import java.util.List;
import java.util.Set;
import javax.sql.DataSource;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ExecutionContext;

/**
 * Writes items to a table on the fastest route that stores what a plain {@code INSERT} would. Thread-safe, and it
 * keeps nothing between chunks that a restart would need. Each option gives a new writer.
 */
public final class TableWriter<T> implements DatabaseWriter<T> {

    private final DataSource dataSource;
    private final TableOptions options;
    private final SequenceMover sequences = new SequenceMover();
    private final TableLookup<ChunkRouter> lookup;

    TableWriter(DataSource dataSource, TableOptions options) {
        this.dataSource = dataSource;
        this.options = options;
        this.lookup = new TableLookup<>(dataSource, options.table(), target -> new ChunkRouter(target, options));
    }

    /**
     * Updates the row that has the item's key, and inserts where there is none. Of two items with one key, the later
     * wins.
     *
     * @param key the columns of a unique key; none for the table's own
     */
    public TableWriter<T> upsert(String... key) {
        return new TableWriter<>(dataSource, options.in(Mode.UPSERT, key));
    }

    /**
     * Passes over an item whose key is in the table. Any other fault in an item is still an error.
     *
     * @param key the columns of a unique key; none for the table's own
     */
    public TableWriter<T> insertOrIgnore(String... key) {
        return new TableWriter<>(dataSource, options.in(Mode.INSERT_OR_IGNORE, key));
    }

    /**
     * A sink that makes the table equal to a parallel step's input, all at once.
     *
     * @param key the columns of a unique key; none for the table's own
     */
    public TableReplacement<T> replace(String... key) {
        return new TableReplacement<>(
                this, new ReplaceOptions(options.in(Mode.UPSERT, key), Condition.ALWAYS, Set.of()), false);
    }

    /**
     * Deletes the rows that have each item's key, if there are any.
     *
     * @param key the columns to find them by; none for the table's own key
     */
    public DeleteWriter<T> delete(String... key) {
        return new DeleteWriter<>(dataSource, options.in(options.mode(), key));
    }

    /** Sets only these columns, in rows that must exist. */
    public UpdateWriter<T> update(String... columns) {
        return new UpdateWriter<>(dataSource, options.table(), options.type(), List.of(columns), List.of(), null);
    }

    /** Leaves these properties out. Otherwise, a property with no column is an error. */
    public TableWriter<T> without(String... properties) {
        return new TableWriter<>(dataSource, options.without(properties));
    }

    @Override
    public boolean writesInBulk() {
        return true;
    }

    @Override
    public String routeOf(List<?> items) {
        return new Sql(dataSource).connected("", connection -> lookup.recent().routeOf(connection, items));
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
        return lookup.recent().destination();
    }

    @Override
    public List<Footprint> footprints() {
        return List.of(lookup.recent().footprint(dataSource));
    }

    @Override
    public void open(ExecutionContext context) {
        lookup.afresh();
        sequences.opened();
    }

    /** Moves the table's sequences past the values that items gave. */
    @Override
    public void close() {
        sequences.closed(this);
    }

    @Override
    public void requireRollback() {
        Rollbacks.requireOfTable(dataSource, options.table());
    }

    @Override
    public void write(Chunk<? extends T> chunk) {
        if (!chunk.isEmpty()) {
            ChunkRouter router = lookup.recent();
            Transactions.within(
                    dataSource,
                    options.table(),
                    connection -> router.write(connection, chunk.getItems().toArray()));
        }
    }
}
