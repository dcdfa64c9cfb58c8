package io.clusterboost.steps;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.steps.internal.changes.MarkStore;
import io.clusterboost.steps.internal.partition.StepTables;
import java.time.Instant;
import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The marks of the steps that read {@code changedSinceLastRun} and write to one database. Thread-safe. */
public final class Marks {

    /**
     * A step has a mark for each source, filter and target that it has run with.
     *
     * @param source names the tables that are read and written
     * @param time from when the next run reads, less its overlap; null if it reads all rows
     */
    public record Mark(
            String id,
            String jobName,
            String stepName,
            String source,
            @Nullable Instant time) {}

    private final MarkStore store;

    /** @param target the database that the steps write to */
    public Marks(DataSource target) {
        this.store = new MarkStore(new Sql(target));
    }

    public List<Mark> list() {
        StepTables.SCHEMA.ensure(store.sql().dataSource());
        return store.all();
    }

    /**
     * Has the next run read again from this time, or with null from the beginning. A mark never moves forward this way,
     * and a run that has already begun leaves it where it is.
     */
    public void setBack(Mark mark, @Nullable Instant time) {
        store.setBack(mark.id(), time);
    }
}
