package io.clusterboost.jobs.internal.launch;

import io.clusterboost.jobs.JobRefusedException;
import io.clusterboost.jobs.JobRefusedException.Reason;
import io.clusterboost.jobs.Jobs;
import io.clusterboost.jobs.internal.find.JobCatalog;
import io.clusterboost.jobs.internal.find.JobHistory;
import io.clusterboost.jobs.internal.parameters.Parameters;
import io.clusterboost.jobs.internal.parameters.ReservedParameters;
import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.parameters.JobParameter;
import org.springframework.batch.core.job.parameters.JobParameters;

/**
 * Starts a job with parameters that are given as text, and refuses a second run. The parameters that identify the job's
 * instances in a routine, or in the application's own launches, identify them here too. Any other start is a new instance.
 */
public record SingleStarts(Jobs jobs, JobCatalog catalog, JobHistory history, Supplier<Optional<Dated>> routines) {

    /** The jobs of routines, whose dates are remembered for longer than their instances. */
    public interface Dated {

        Optional<String> dateParameterOf(String job);

        /** Launches the date's run unless it has been launched, and tells the routine. */
        Jobs.Launch startOnce(String job, JobParameters parameters);
    }

    /** A repeat with the same key is answered with the first execution, as in {@link Jobs#start}. */
    public Jobs.Launch start(String jobName, Map<String, String> given, @Nullable String key) {
        Job job = catalog.require(jobName, Reason.NO_SUCH_JOB);
        Optional<Dated> dated = routines.get();
        Optional<String> date = dated.flatMap(present -> present.dateParameterOf(jobName));
        Map<String, Class<?>> identity = date.isPresent() ? Map.of(date.get(), LocalDate.class) : identityInCode(job);
        Optional<JobParameters> identified = Parameters.identifiedBy(identity, given);
        if (identified.isEmpty()) {
            if (date.isPresent()) {
                throw new JobRefusedException(
                        Reason.BAD_PARAMETERS,
                        "Job '%s' is part of a routine, and needs its date in the parameter '%s'"
                                .formatted(jobName, date.get()));
            }
            return jobs.start(jobName, given, key);
        }
        JobParameter<String> request = ReservedParameters.request(key);
        JobParameters parameters = Parameters.with(identified.get(), request);
        Jobs.Launch launch = date.isPresent()
                ? dated.orElseThrow().startOnce(jobName, parameters)
                : jobs.startOnce(jobName, parameters);
        if (!launch.repeated()) {
            return launch;
        }
        return history.firstWith(launch.instanceId(), request.name(), request.value())
                .map(first -> Attempt.sameRequest(first, parameters, Set.of()))
                .map(first -> new Jobs.Launch(first.id(), first.instanceId(), true))
                .orElseThrow(() -> repeat(jobName, identity.keySet(), launch));
    }

    private JobRefusedException repeat(String jobName, Set<String> names, Jobs.Launch earlier) {
        String execution = history.latestOfInstance(earlier.instanceId())
                .map(latest -> latest.id() + ", which is " + latest.status())
                .orElse(earlier.executionId() + ", whose records have been deleted");
        return new JobRefusedException(
                Reason.ALREADY_STARTED,
                "Job '%s' has already been started with this %s, as execution %s"
                        .formatted(jobName, String.join(" and ", names), execution));
    }

    /** A job does not declare it, so the latest such launch tells. An incrementer asks for a new instance each time. */
    private Map<String, Class<?>> identityInCode(Job job) {
        Map<String, Class<?>> types = new TreeMap<>();
        if (job.getJobParametersIncrementer() == null) {
            history.latestWithout(job.getName(), ReservedParameters.START)
                    .map(history.tables().repository()::getJobExecution)
                    .ifPresent(latest -> ReservedParameters.without(latest.getJobParameters())
                            .getIdentifyingParameters()
                            .forEach(parameter -> types.put(parameter.name(), parameter.type())));
        }
        return types;
    }
}
