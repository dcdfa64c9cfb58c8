package io.clusterboost.steps.internal.output;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.readers.RangeStatement;
import io.clusterboost.readers.internal.query.RangeSlice;
import io.clusterboost.steps.internal.partition.Counters;
import io.clusterboost.steps.internal.partition.Partition;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import javax.sql.DataSource;

/** Runs a statement for each slice of the keys. The keys covered count as read, and the rows changed as written. */
public record StatementOutput(RangeStatement statement) implements Output<RangeSlice> {

    @Override
    public Opened<RangeSlice> open(Sql sql, String runId, Partition partition) {
        AtomicLong keys = new AtomicLong();
        AtomicLong changed = new AtomicLong();
        return new Opened<RangeSlice>(
                slices -> slices.forEach(slice -> {
                    changed.addAndGet(slice.execute());
                    keys.addAndGet(slice.keys());
                }),
                items -> Counters.ofRows(keys.getAndSet(0), changed.getAndSet(0), 0, items.progress()));
    }

    @Override
    public Optional<DataSource> dataSource() {
        return Optional.of(statement.dataSource());
    }

    @Override
    public boolean canReject() {
        return false;
    }
}
