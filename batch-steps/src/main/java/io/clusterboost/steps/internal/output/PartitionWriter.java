package io.clusterboost.steps.internal.output;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.steps.internal.partition.Counters;
import io.clusterboost.steps.internal.partition.Partition;
import io.clusterboost.steps.internal.stock.Scopes;
import io.clusterboost.steps.internal.stock.StockTerms;
import io.clusterboost.writers.internal.effects.Destination;
import org.springframework.batch.infrastructure.item.ItemWriter;

/** Gives a worker the writer for one hold on a partition. */
public interface PartitionWriter<O> {

    /** A writer whose items are not rows. */
    interface Recounting<O> extends ItemWriter<O> {

        /** The true counts of what it has written since it was last asked. */
        Counters recount(Counters items);
    }

    /** The user's own, which a step scope may make anew for each partition. */
    record Given<O>(ItemWriter<? super O> part) implements PartitionWriter<O> {

        @Override
        public ItemWriter<? super O> open(Sql sql, String runId, Partition partition) {
            return Scopes.targetOf(part);
        }

        @Override
        public Destination destination() {
            return StockTerms.ofWriter(part);
        }
    }

    /** What decides the database and the transaction. A writer of the step's own writes beside the checkpoints. */
    default Object part() {
        return this;
    }

    /** Call within the step's scope. */
    default Destination destination() {
        return Destination.NONE;
    }

    /** Whether nobody sees what it has committed before the step ends, so that a new run can take its place. */
    default boolean canStartOver() {
        return false;
    }

    ItemWriter<? super O> open(Sql sql, String runId, Partition partition);
}
