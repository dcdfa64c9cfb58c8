package io.clusterboost.jobs.internal.launch;

import io.clusterboost.jobs.JobRefusedException;
import io.clusterboost.jobs.JobRefusedException.Reason;
import io.clusterboost.jobs.Jobs;
import io.clusterboost.jobs.internal.find.JobCatalog;
import io.clusterboost.jobs.internal.find.JobHistory;
import io.clusterboost.jobs.internal.parameters.Parameters;
import io.clusterboost.jobs.internal.parameters.ReservedParameters;
import io.clusterboost.jobs.internal.parameters.Secrets;
import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.parameters.JobParameter;
import org.springframework.batch.core.job.parameters.JobParameters;

/**
 * Starts a job with parameters that are given as text, and refuses a second run. The parameters that identify the job's
 * instances in a routine, or in the application's own launches, identify them here too. Where neither is known, all
 * the parameters of a job that requires a date do. Any other start is a new instance.
 */
public record SingleStarts(
        Jobs jobs, JobCatalog catalog, JobHistory history, Secrets secrets, Supplier<Optional<Dated>> routines) {

    private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

    /** The jobs of routines, whose dates are remembered for longer than their instances. */
    public interface Dated {

        Optional<String> dateParameterOf(String job);

        /** Launches the date's run unless it has been launched, and tells the routine. */
        Jobs.Launch startOnce(String job, JobParameters parameters);
    }

    public boolean isInRoutine(String jobName) {
        return dateParameterOf(jobName).isPresent();
    }

    /** Refuses what {@link #start} would refuse whatever has run, and launches nothing. */
    public void check(String jobName, Map<String, String> given) {
        dateParameterOf(jobName).ifPresent(date -> dated(jobName, date, given));
        jobs.checkStart(jobName, given);
    }

    /** A repeat with the same key is answered with the first execution, as in {@link Jobs#start}. */
    public Jobs.Launch start(String jobName, Map<String, String> given, @Nullable String key) {
        Job job = catalog.require(jobName, Reason.NO_SUCH_JOB);
        Optional<String> date = dateParameterOf(jobName);
        Optional<JobParameters> identified = date.map(name -> dated(jobName, name, given))
                .or(() -> Parameters.identifiedBy(identityInCode(job), given, secrets));
        Optional<JobParameters> known = identified.or(() -> identifiedAsAWhole(job, given));
        if (known.isEmpty()) {
            return jobs.start(jobName, given, key);
        }
        Set<JobParameter<?>> identity = identified
                .map(JobParameters::getIdentifyingParameters)
                .orElseGet(() -> ReservedParameters.without(known.get()).parameters());
        JobParameter<String> request = ReservedParameters.request(key);
        JobParameters parameters = Parameters.with(known.get(), request);
        Jobs.Launch launch = date.isPresent()
                ? routines.get().orElseThrow().startOnce(jobName, parameters)
                : new EarlierStarts(jobs, history).startOnce(jobName, parameters, identity);
        if (!launch.repeated()) {
            return launch;
        }
        return history.firstWith(launch.instanceId(), request.name(), request.value())
                .map(first -> Attempt.sameRequest(first, parameters, Set.of()))
                .map(first -> new Jobs.Launch(first.id(), first.instanceId(), true))
                .orElseThrow(() -> repeat(jobName, identity, launch));
    }

    private JobRefusedException repeat(String jobName, Set<JobParameter<?>> identity, Jobs.Launch earlier) {
        String execution = history.latestOfInstance(earlier.instanceId())
                .map(latest -> latest.id() + ", which is " + latest.status())
                .orElse(earlier.executionId() + ", whose records have been deleted");
        return new JobRefusedException(
                Reason.ALREADY_STARTED,
                "Job '%s' has already been started with this %s, as execution %s"
                        .formatted(
                                jobName,
                                identity.stream()
                                        .map(JobParameter::name)
                                        .sorted()
                                        .collect(Collectors.joining(" and ")),
                                execution));
    }

    public Optional<String> dateParameterOf(String jobName) {
        return routines.get().flatMap(present -> present.dateParameterOf(jobName));
    }

    private JobParameters dated(String jobName, String date, Map<String, String> given) {
        return Parameters.identifiedBy(Map.of(date, LocalDate.class), given, secrets)
                .orElseThrow(() -> new JobRefusedException(
                        Reason.BAD_PARAMETERS,
                        "Job '%s' is part of a routine, and needs its date in the parameter '%s'"
                                .formatted(jobName, date)));
    }

    /**
     * For a job that requires a date. A digest of the values identifies the instance, and not the values themselves, or
     * the launch would be taken for one by the application's code.
     */
    private Optional<JobParameters> identifiedAsAWhole(Job job, Map<String, String> given) {
        JobParameters parameters = Parameters.over(new JobParameters(), given, secrets);
        Map<String, String> text = new TreeMap<>(Parameters.asText(parameters));
        boolean dated = job.getJobParametersIncrementer() == null
                && DeclaredParameters.requiredBy(job).stream()
                        .anyMatch(name ->
                                DATE.matcher(text.getOrDefault(name, "")).matches());
        return dated
                ? Optional.of(Parameters.with(parameters, ReservedParameters.start("values " + text)))
                : Optional.empty();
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
