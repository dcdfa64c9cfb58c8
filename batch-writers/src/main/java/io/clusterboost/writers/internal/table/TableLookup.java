package io.clusterboost.writers.internal.table;

import io.clusterboost.writers.internal.route.TargetTable;
import java.time.Duration;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what a writer has worked out from its table's definition, until the definition changes. Thread-safe.
 *
 * @param <B> what is worked out
 */
public final class TableLookup<B> {

    /** A writer outlives migrations, and a writer that is wrapped in another is not told when a step begins. */
    private static final Duration TRUST_CATALOG = Duration.ofSeconds(2);

    private record Found<B>(TargetTable target, B bound, long nanoTime) {}

    private final DataSource dataSource;
    private final String table;
    private final Function<TargetTable, B> bind;
    private volatile @Nullable Found<B> last;

    public TableLookup(DataSource dataSource, String table, Function<TargetTable, B> bind) {
        this.dataSource = dataSource;
        this.table = table;
        this.bind = bind;
    }

    public B recent() {
        Found<B> known = last;
        return known != null && System.nanoTime() - known.nanoTime() < TRUST_CATALOG.toNanos()
                ? known.bound()
                : afresh();
    }

    public B afresh() {
        TargetTable target = TargetTable.lookUp(dataSource, table);
        Found<B> known = last;
        B bound = known != null && known.target().equals(target) ? known.bound() : bind.apply(target);
        last = new Found<>(target, bound, System.nanoTime());
        return bound;
    }
}
