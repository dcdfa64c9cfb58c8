package io.clusterboost.writers;

import io.clusterboost.mapping.Column;
import java.util.List;
import javax.sql.DataSource;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ItemWriter;

/**
 * A thread-safe writer that writes only to one data source, and only within the thread's transaction on it. That is
 * what lets a parallel step commit its checkpoint together with the rows.
 */
public interface DatabaseWriter<T> extends ItemWriter<T> {

    DataSource dataSource();

    /** Looks the target up, and so fails if it is missing. Empty where the writer has no fixed columns. */
    List<Column> columns();

    /**
     * {@inheritDoc}
     *
     * @throws BadItemException if an item's data is at fault and the writer can tell which item it is
     */
    @Override
    void write(Chunk<? extends T> chunk);
}
