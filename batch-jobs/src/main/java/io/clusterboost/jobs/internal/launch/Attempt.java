package io.clusterboost.jobs.internal.launch;

import io.clusterboost.jobs.Execution;
import io.clusterboost.jobs.JobRefusedException;
import io.clusterboost.jobs.JobRefusedException.Reason;
import io.clusterboost.jobs.internal.parameters.Parameters;
import io.clusterboost.jobs.internal.parameters.ReservedParameters;
import io.clusterboost.jobs.internal.parameters.Secrets;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.parameters.InvalidJobParametersException;
import org.springframework.batch.core.job.parameters.JobParameters;

/**
 * One start or restart, which may have to be tried several times.
 *
 * @param earlier finds what an earlier call has launched in this one's place
 * @param prepare checks what may have changed since the last try, and gives the transaction that creates the execution
 */
record Attempt(
        Job job,
        JobParameters parameters,
        Supplier<Optional<Execution>> earlier,
        Supplier<Supplier<JobExecution>> prepare) {

    void validate(Secrets secrets) {
        try {
            job.getJobParametersValidator().validate(ReservedParameters.without(parameters));
        } catch (InvalidJobParametersException | RuntimeException invalid) {
            // A validator that reads a parameter as the wrong type throws an unchecked exception.
            throw new JobRefusedException(
                    Reason.BAD_PARAMETERS, secrets.mask(String.valueOf(invalid.getMessage()), parameters));
        }
    }

    /**
     * Passes on what a key has launched, unless it was asked for with other parameters.
     *
     * @param generated the names whose values are new with each request
     */
    static Execution sameRequest(Execution earlier, JobParameters wanted, Set<String> generated) {
        Map<String, String> now = Parameters.asText(wanted);
        Set<String> differing = new TreeSet<>(now.keySet());
        differing.addAll(earlier.parameters().keySet());
        differing.removeIf(name -> ReservedParameters.owns(name)
                || generated.contains(name)
                || Objects.equals(now.get(name), earlier.parameters().get(name)));
        if (!differing.isEmpty()) {
            throw new JobRefusedException(
                    Reason.KEY_REUSED,
                    "This key has launched execution %d, with other values for %s".formatted(earlier.id(), differing));
        }
        return earlier;
    }
}
