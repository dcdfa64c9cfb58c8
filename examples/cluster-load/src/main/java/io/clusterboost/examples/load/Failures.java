package io.clusterboost.examples.load;

import static java.util.Objects.requireNonNullElse;

import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.ChangedRunException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.Optional;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.JobExecutionException;
import org.springframework.batch.core.launch.JobExecutionAlreadyRunningException;
import org.springframework.batch.core.launch.JobInstanceAlreadyCompleteException;

/** Says in one message why a command failed. */
final class Failures {

    private Failures() {}

    static JobExecutionException of(JobExecution unfinished) {
        return new JobExecutionException(unfinished.getAllFailureExceptions().stream()
                .filter(failure -> unfinished.getStatus() != BatchStatus.STOPPED)
                .findFirst()
                .map(Failures::describe)
                .or(() -> recordedCause(unfinished))
                .orElse("The load ended " + unfinished.getStatus()));
    }

    /** All that is left of another node's failure is its stack trace, whose first line is a class and a message. */
    private static Optional<String> recordedCause(JobExecution unfinished) {
        return Optional.of(unfinished)
                .filter(execution -> execution.getStatus() == BatchStatus.FAILED)
                .flatMap(failed ->
                        failed.getExitStatus().getExitDescription().lines().findFirst())
                .map(line -> line.replaceFirst("^(\\w+\\.)+[\\w$]+: ", ""));
    }

    static String describe(Throwable failure) {
        if (failure instanceof JobInstanceAlreadyCompleteException) {
            return "This load has already completed. To load the rows again, name a new run: run=LABEL";
        }
        if (failure instanceof JobExecutionAlreadyRunningException) {
            return "This load is running on another node";
        }
        if (failure instanceof ChangedRunException) {
            return failure.getMessage() + " A new job instance is a new run: run=LABEL";
        }
        // What these wrap, such as a refused connection, does not name the file.
        if (failure instanceof UncheckedIOException || failure instanceof IOException) {
            return requireNonNullElse(failure.getMessage(), failure.toString());
        }
        // These two speak to the user; what wraps them does not, and what they wrap has lost the place.
        if (failure instanceof BadDataException || failure instanceof SQLException || failure.getCause() == null) {
            return requireNonNullElse(failure.getMessage(), failure.toString())
                    + SqlErrors.remedy(failure)
                            .map(remedy -> System.lineSeparator() + remedy)
                            .orElse("");
        }
        return describe(failure.getCause());
    }
}
