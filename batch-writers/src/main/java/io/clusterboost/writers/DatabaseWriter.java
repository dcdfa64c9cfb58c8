package io.clusterboost.writers;

import io.clusterboost.mapping.Column;
import io.clusterboost.writers.internal.effects.Destination;
import io.clusterboost.writers.internal.effects.Footprint;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ItemStreamWriter;

/**
 * A thread-safe writer that writes only to one data source, and only within the thread's transaction on it. That is
 * what lets a parallel step commit its checkpoint together with the rows. With no such transaction, each chunk is a
 * transaction of its own. It has no stream state: {@code open} only looks the target up afresh.
 */
public interface DatabaseWriter<T> extends ItemStreamWriter<T> {

    DataSource dataSource();

    /** Looks the target up, and so fails if it is missing. Empty where the writer has no fixed columns. */
    List<Column> columns();

    /** Looks the target up, for the step that holds every node and restart to it. */
    default Destination destination() {
        return Destination.NONE;
    }

    /** What it does to each of its tables, from which a parallel step learns whether the order of writes matters. */
    default List<Footprint> footprints() {
        return List.of();
    }

    /** Why the order may matter beyond what {@link #footprints} show. */
    default Optional<String> unknownEffect() {
        return Optional.empty();
    }

    /** Whether it sends a chunk's rows all at once, so that a parallel step can begin with larger chunks. */
    default boolean writesInBulk() {
        return false;
    }

    /**
     * How these items have just been written, as the report names it after "written by"; empty where there is only one
     * way. It is asked in their transaction, and never for no items.
     */
    default String routeOf(List<?> items) {
        return "";
    }

    /** Fails if a rollback is known to leave this writer's rows standing. A parallel step asks before it begins. */
    default void requireRollback() {}

    /**
     * Writes the items in order. After any exception the transaction must be rolled back.
     *
     * @throws BadItemException if an item's data is at fault and the writer can tell which item it is
     */
    @Override
    void write(Chunk<? extends T> chunk);
}
