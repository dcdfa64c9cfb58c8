package io.clusterboost.steps;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import io.clusterboost.jdbc.Sql;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.step.StepExecution;

/** Lists and exports the rows that parallel steps have set aside. Thread-safe. */
public final class Rejects {

    /** The exit code of a step that completed and set at least one row aside. */
    public static final String EXIT_CODE = "COMPLETED_WITH_REJECTS";

    private static final List<String> EXPLANATION = List.of("reject_place", "reject_reason");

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
     * Writes the rejects as a CSV file with the input's columns, and then {@code reject_place} and
     * {@code reject_reason}, which a reader passes over as it does any extra column.
     */
    public void export(StepExecution step, Path file) {
        Set<String> columns = new LinkedHashSet<>();
        list(step).forEach(reject -> columns.addAll(reject.row().keySet()));
        // The input may itself have been an export.
        EXPLANATION.forEach(columns::remove);
        try (CsvWriter csv =
                CsvWriter.builder().quoteStrategy(QuoteStrategies.EMPTY).build(file)) {
            csv.writeRecord(
                    Stream.concat(columns.stream(), EXPLANATION.stream()).toList());
            list(step).forEach(reject -> {
                List<@Nullable String> values = new ArrayList<>();
                columns.forEach(column -> values.add(reject.row().get(column)));
                values.addAll(List.of(reject.place(), reject.reason()));
                csv.writeRecord(values);
            });
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
