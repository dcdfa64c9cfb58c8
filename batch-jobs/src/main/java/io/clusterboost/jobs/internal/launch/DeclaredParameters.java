package io.clusterboost.jobs.internal.launch;

import io.clusterboost.jdbc.internal.batch.BatchInternals.PrivateField;
import io.clusterboost.jobs.JobRefusedException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.parameters.DefaultJobParametersValidator;

/** Spring Batch's own validator is the only place where a job names its parameters, and it has no getters. */
public final class DeclaredParameters {

    /** Any job's restart may be told to accept a change. */
    private static final String ACCEPT_CHANGE = "acceptChange";

    private DeclaredParameters() {}

    public static List<String> requiredBy(Job job) {
        return names(job, PrivateField.REQUIRED_KEYS);
    }

    public static List<String> optionalFor(Job job) {
        return names(job, PrivateField.OPTIONAL_KEYS);
    }

    /**
     * Spring Batch only logs a misspelt name, and runs the job without the value. As there, a job that names no optional
     * parameter takes any. A subclass of the validator decides for itself.
     *
     * @param given as a caller writes them, perhaps with a type
     * @param inherited the names that a restart has from its execution
     */
    public static void refuseUnknown(Job job, Map<String, String> given, Collection<String> inherited) {
        if (optionalFor(job).isEmpty()
                || !(job.getJobParametersValidator() instanceof JobFitter.CallersOnly fitted)
                || fitted.own().getClass() != DefaultJobParametersValidator.class) {
            return;
        }
        List<String> known = Stream.concat(requiredBy(job).stream(), optionalFor(job).stream())
                .toList();
        for (String typed : new TreeSet<>(given.keySet())) {
            String name = typed.replaceFirst("\\(\\w+\\)$", "");
            if (!known.contains(name) && !inherited.contains(name) && !name.equals(ACCEPT_CHANGE)) {
                throw new JobRefusedException(
                        JobRefusedException.Reason.BAD_PARAMETERS,
                        "The job has no parameter '%s'. It takes %s".formatted(name, String.join(", ", known)));
            }
        }
    }

    private static List<String> names(Job job, PrivateField field) {
        return job.getJobParametersValidator() instanceof JobFitter.CallersOnly fitted
                        && fitted.own() instanceof DefaultJobParametersValidator validator
                        && field.in(validator) instanceof Collection<?> names
                ? names.stream().map(String::valueOf).sorted().toList()
                : List.of();
    }
}
