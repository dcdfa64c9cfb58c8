package io.clusterboost.writers;

import io.clusterboost.mapping.Column;
import io.clusterboost.writers.TableOptions.Mode;
import java.time.Duration;
import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ExecutionContext;

/**
 * Writes items to a table on the fastest route that stores what a plain {@code INSERT} would. Thread-safe, and it
 * keeps nothing between chunks that a restart would need. Each option gives a new writer.
 */
public final class TableWriter<T> implements DatabaseWriter<T> {

    /** A writer outlives migrations, and a writer that is wrapped in another is not told when a step begins. */
    private static final Duration TRUST_CATALOG = Duration.ofSeconds(2);

    private record Lookup(ChunkRouter layouts, long nanoTime) {}

    private final DataSource dataSource;
    private final TableOptions options;
    private volatile @Nullable Lookup last;

    TableWriter(DataSource dataSource, TableOptions options) {
        this.dataSource = dataSource;
        this.options = options;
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

    /** Sets only these columns, in rows that must exist. */
    public UpdateWriter<T> update(String... columns) {
        return new UpdateWriter<>(dataSource, options.table(), options.type(), List.of(columns), List.of(), null);
    }

    /** Leaves these properties out. Otherwise, a property with no column is an error. */
    public TableWriter<T> without(String... properties) {
        return new TableWriter<>(dataSource, options.without(properties));
    }

    @Override
    public DataSource dataSource() {
        return dataSource;
    }

    @Override
    public List<Column> columns() {
        return lookUp().columns();
    }

    @Override
    public void open(ExecutionContext context) {
        lookUp();
    }

    @Override
    public void write(Chunk<? extends T> chunk) {
        if (!chunk.isEmpty()) {
            Lookup known = last;
            boolean fresh = known != null && System.nanoTime() - known.nanoTime() < TRUST_CATALOG.toNanos();
            ChunkRouter layouts = known != null && fresh ? known.layouts() : lookUp();
            Transactions.within(
                    dataSource,
                    options.table(),
                    connection -> layouts.write(connection, chunk.getItems().toArray()));
        }
    }

    private ChunkRouter lookUp() {
        TargetTable target = TargetTable.lookUp(dataSource, options.table());
        Lookup known = last;
        ChunkRouter layouts = known != null && known.layouts().target().equals(target)
                ? known.layouts()
                : new ChunkRouter(target, options);
        last = new Lookup(layouts, System.nanoTime());
        return layouts;
    }
}
