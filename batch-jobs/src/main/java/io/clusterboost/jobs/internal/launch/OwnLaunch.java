package io.clusterboost.jobs.internal.launch;

import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.jobs.JobRefusedException;
import io.clusterboost.jobs.Jobs;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.logging.LogFactory;

/** A launch that a routine or an inbox makes by itself, so that there is no caller to be told of a failure. */
public final class OwnLaunch {

    private OwnLaunch() {}

    /**
     * Is empty if the launch should be tried again later, and throws if the database is away.
     *
     * @param logged comes before an unexpected failure in the log
     * @param failed makes the result of a launch that will never succeed, from a note for operators
     */
    public static <T> Optional<T> tryOnce(String logged, Supplier<T> launch, Function<String, T> failed) {
        try {
            return Optional.of(launch.get());
        } catch (JobRefusedException refusal) {
            return refusal.isTemporary()
                    ? Optional.empty()
                    : Optional.of(failed.apply("Its launch was refused: " + refusal.getMessage()));
        } catch (RuntimeException failure) {
            if (SqlErrors.isTransient(failure)) {
                throw failure;
            }
            LogFactory.getLog(Jobs.class).error(logged, failure);
            return Optional.of(failed.apply("Its launch failed. The log has the cause."));
        }
    }
}
