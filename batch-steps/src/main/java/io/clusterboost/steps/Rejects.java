package io.clusterboost.steps;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.mapping.internal.storage.FileTarget;
import io.clusterboost.mapping.internal.storage.Storages;
import io.clusterboost.steps.internal.partition.RunContext;
import io.clusterboost.steps.internal.reject.RejectExport;
import io.clusterboost.steps.internal.reject.RejectStore;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.StreamUtils;

/** Lists and exports the rows that parallel steps have set aside. Thread-safe. */
public final class Rejects {

    /** The exit code of a step that completed and set at least one row aside. */
    public static final String EXIT_CODE = "COMPLETED_WITH_REJECTS";

    private final Function<StepExecution, DataSource> target;
    private final Storages storages;

    Rejects(Function<StepExecution, DataSource> target, Storages storages) {
        this.target = target;
        this.storages = storages;
    }

    /** Looks in this database. Rejects are kept where a step writes, which is found by itself if the job is a bean. */
    public Rejects using(DataSource database) {
        return new Rejects(step -> database, storages);
    }

    /** The rejects of this execution and of those that it restarted, in the input's order within each partition. */
    public Stream<Reject> list(StepExecution step) {
        return new RunContext(step)
                .runId()
                .map(runId -> new RejectStore(new Sql(target.apply(step)), runId).all())
                .orElseGet(Stream::empty);
    }

    /**
     * Writes the rejects as a CSV file: {@code reject_place} and {@code reject_reason}, which a reader passes over as
     * it does any extra column, and then the input's columns.
     */
    public void export(StepExecution step, Path file) {
        try (OutputStream out = Files.newOutputStream(file)) {
            export(step, out, reject -> reject);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /**
     * As {@link #export(StepExecution, Path)}, to a path or to a location such as {@code s3://bucket/rejects.csv}. The
     * file appears there only when it is complete.
     */
    public void export(StepExecution step, String location) {
        FileTarget file = storages.of(location).target(location);
        file.check();
        try {
            file.publish("rejects-" + step.getId(), out -> export(step, out, reject -> reject), () -> {});
        } catch (IOException failure) {
            throw new UncheckedIOException("Cannot write " + file.place() + ": " + failure.getMessage(), failure);
        } catch (Exception failure) {
            ReflectionUtils.rethrowRuntimeException(failure);
        }
    }

    /** As {@link #export(StepExecution, Path)}, with each reject as the function shows it. The stream stays open. */
    public void export(StepExecution step, OutputStream out, UnaryOperator<Reject> shown) {
        RejectExport.write(() -> list(step).map(shown), StreamUtils.nonClosing(out));
    }
}
