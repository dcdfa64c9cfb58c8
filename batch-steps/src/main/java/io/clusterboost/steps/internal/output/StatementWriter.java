package io.clusterboost.steps.internal.output;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.readers.internal.query.RangeSlice;
import io.clusterboost.steps.internal.partition.Counters;
import io.clusterboost.steps.internal.partition.Partition;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ItemWriter;

/** Runs a statement for each slice of the keys. The keys covered count as read, and the rows changed as written. */
public final class StatementWriter implements PartitionWriter<RangeSlice> {

    @Override
    public ItemWriter<RangeSlice> open(Sql sql, String runId, Partition partition) {
        return new Recounting<>() {

            private long keys;
            private long changed;

            @Override
            public void write(Chunk<? extends RangeSlice> slices) {
                for (RangeSlice slice : slices) {
                    changed += slice.execute();
                    keys += slice.keys();
                }
            }

            @Override
            public Counters recount(Counters items) {
                Counters rows = Counters.ofRows(keys, changed, 0, items.progress());
                keys = 0;
                changed = 0;
                return rows;
            }
        };
    }
}
