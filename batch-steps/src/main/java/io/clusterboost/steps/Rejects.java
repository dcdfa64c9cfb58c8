package io.clusterboost.steps;

import io.clusterboost.jdbc.Sql;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.springframework.batch.core.step.StepExecution;

/** Lists and exports the rows that parallel steps have set aside. Thread-safe. */
public final class Rejects {

    /** The exit code of a step that completed and set at least one row aside. */
    public static final String EXIT_CODE = "COMPLETED_WITH_REJECTS";

    private final Supplier<DataSource> dataSource;

    Rejects(Supplier<DataSource> dataSource) {
        this.dataSource = dataSource;
    }

    /** The rejects of steps that write to another database, which is where they are kept. */
    public Rejects using(DataSource target) {
        return new Rejects(() -> target);
    }

    /** The rejects of this execution and of those that it restarted, in the input's order within each partition. */
    public Stream<Reject> list(StepExecution step) {
        return new RunContext(step)
                .runId()
                .map(runId -> new RejectStore(new Sql(dataSource.get()), runId).all())
                .orElseGet(Stream::empty);
    }

    /**
     * Writes the rejects as a CSV file: {@code reject_place} and {@code reject_reason}, which a reader passes over as
     * it does any extra column, and then the input's columns.
     */
    public void export(StepExecution step, Path file) {
        RejectExport.write(() -> list(step), file);
    }
}
