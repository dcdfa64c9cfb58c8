package io.clusterboost.admin;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.parameters.InvalidJobParametersException;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.http.HttpStatus;

/** The checks that starts and restarts share. */
record LaunchRules(JobCatalog catalog, Secrets secrets) {

    Job job(String name, String errorType) {
        return catalog.find(name)
                .orElseThrow(() -> new AdminException(
                        HttpStatus.BAD_REQUEST,
                        errorType,
                        "This node has no job '%s'. It has: %s"
                                .formatted(
                                        name, String.join(", ", catalog.byName().keySet()))));
    }

    void validate(Job job, JobParameters parameters) {
        try {
            job.getJobParametersValidator().validate(Bookkeeping.without(parameters));
        } catch (InvalidJobParametersException | RuntimeException invalid) {
            // A validator that reads a parameter as the wrong type throws an unchecked exception.
            throw AdminException.badParameters(secrets.mask(String.valueOf(invalid.getMessage()), parameters));
        }
    }

    /**
     * Passes on what a key has launched, unless it was asked for with other parameters.
     *
     * @param generated the names whose values are new with each request
     */
    static Optional<Execution> sameRequest(Optional<Execution> earlier, JobParameters wanted, Set<String> generated) {
        earlier.ifPresent(execution -> {
            Map<String, String> now = Parameters.asText(wanted);
            Set<String> differing = new TreeSet<>(now.keySet());
            differing.addAll(execution.parameters().keySet());
            differing.removeIf(name -> Bookkeeping.owns(name)
                    || generated.contains(name)
                    || (now.containsKey(name)
                            && now.get(name).equals(execution.parameters().get(name))));
            if (!differing.isEmpty()) {
                throw new AdminException(
                        HttpStatus.UNPROCESSABLE_CONTENT,
                        "IdempotencyKeyReusedException",
                        "This key has launched execution %d, with other values for %s"
                                .formatted(execution.id(), differing));
            }
        });
        return earlier;
    }
}
