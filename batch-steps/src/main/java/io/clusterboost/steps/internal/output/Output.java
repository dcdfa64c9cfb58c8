package io.clusterboost.steps.internal.output;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.mapping.Column;
import io.clusterboost.readers.Source;
import io.clusterboost.steps.internal.partition.Counters;
import io.clusterboost.steps.internal.partition.LocalPieces;
import io.clusterboost.steps.internal.partition.Partition;
import io.clusterboost.writers.Sink;
import io.clusterboost.writers.internal.effects.Destination;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;
import org.springframework.batch.infrastructure.item.ItemWriter;

/** What a step writes to, as the engine sees it: a writer, a sink or a statement. */
public interface Output<O> {

    /**
     * For one hold on one partition.
     *
     * @param recount gives the true counts of what was written since it was last asked, where an item is not one row
     */
    record Opened<O>(ItemWriter<? super O> writer, UnaryOperator<Counters> recount) {}

    Opened<O> open(Sql sql, String runId, Partition partition);

    /** The writer as the user gave it, which may be scoped, wrap others or write through JPA. */
    default Object part() {
        return this;
    }

    /** Empty where it does not say which database it writes to. */
    Optional<DataSource> dataSource();

    /** Call within the step's scope. */
    default Destination destination() {
        return Destination.NONE;
    }

    /** The columns that untyped rows should have; empty if any will do. */
    default List<Column> columns() {
        return List.of();
    }

    /** This output for the source's own items. */
    default Output<O> shapedFor(Source<?> source) {
        return this;
    }

    /** Whether it is known to write only in the chunk's transaction, and to name a bad item by its index. */
    default boolean isTransactional() {
        return true;
    }

    /** Fails if a rollback is known to leave its rows standing. */
    default void requireRollback() {}

    default boolean writesInBulk() {
        return false;
    }

    /** How these items have just been written, as the report names it; empty where there is only one way. */
    default String routeOf(String runId, List<O> items) {
        return "";
    }

    /** False where an item stands for many rows, of which none can be set aside alone. */
    default boolean canReject() {
        return true;
    }

    /** Present if nobody sees what it has committed before it is published, so that a new run can take its place. */
    default Optional<Sink<?>> sink() {
        return Optional.empty();
    }

    /** Where the manager may keep what its own workers stage. */
    default LocalPieces localPieces() {
        return new LocalPieces();
    }
}
