package io.clusterboost.jobs.internal.launch;

import io.clusterboost.jobs.Execution;
import io.clusterboost.jobs.JobRefusedException;
import io.clusterboost.jobs.JobRefusedException.Reason;
import io.clusterboost.jobs.internal.find.JobCatalog;
import io.clusterboost.jobs.internal.find.JobHistory;
import io.clusterboost.jobs.internal.parameters.Parameters;
import io.clusterboost.jobs.internal.parameters.ReservedParameters;
import io.clusterboost.jobs.internal.parameters.Secrets;
import io.clusterboost.jobs.internal.stop.Owners;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.parameters.JobParameter;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.step.StepExecution;

/**
 * Continues job instances. The transaction that creates the execution first writes to the old one's row and checks
 * again that it is the latest, so one of several simultaneous restarts wins, with or without a cluster.
 */
public record Restarts(JobCatalog catalog, JobHistory history, Owners owners, Secrets secrets, List<Check> checks) {

    /** A further reason to refuse a restart, which it throws as a {@link JobRefusedException}. */
    public interface Check {
        void verify(Job job, JobExecution last, JobParameters parameters);
    }

    Attempt of(long executionId, Map<String, String> given, @Nullable String key) {
        Execution stored = history.require(executionId);
        Job job = catalog.require(stored.jobName(), Reason.JOB_NOT_HERE);
        JobParameters merged = Parameters.over(
                inherited(history.tables().load(executionId), given), withoutMasked(given, stored), secrets);
        JobParameter<String> mark = key == null ? null : ReservedParameters.restart(key);
        JobParameters parameters = mark == null ? merged : Parameters.with(merged, mark);
        Supplier<Optional<Execution>> earlier = () -> Optional.ofNullable(mark)
                .flatMap(present -> history.firstWith(stored.instanceId(), present.name(), present.value()))
                .map(first -> Attempt.sameRequest(first, parameters, Set.of()));
        return new Attempt(job, parameters, earlier, () -> prepare(job, stored, parameters));
    }

    private Supplier<JobExecution> prepare(Job job, Execution restarted, JobParameters parameters) {
        requireLatestAndInterrupted(restarted);
        JobExecution last = history.tables().load(restarted.id());
        requireRestartable(job, last);
        checks.forEach(check -> check.verify(job, last, parameters));
        Creation.Restart stillLatest = (latest, bare) -> {
            if (latest.getId() != last.getId()) {
                throw Creation.lostRace(job.getName());
            }
        };
        return () -> new Creation(stillLatest)
                .through(
                        history.tables().repository(),
                        owners.isClustered(),
                        () -> lock(last),
                        checked -> checked.createJobExecution(
                                last.getJobInstance(), parameters, last.getExecutionContext()));
    }

    private static JobParameters inherited(JobExecution last, Map<String, String> given) {
        Set<String> dropped =
                given.keySet().stream().filter(name -> given.get(name) == null).collect(Collectors.toSet());
        for (JobParameter<?> identifying : last.getJobParameters().getIdentifyingParameters()) {
            if (dropped.contains(identifying.name())) {
                throw Parameters.identifies(identifying.name());
            }
        }
        return new JobParameters(last.getJobParameters().parameters().stream()
                .filter(parameter ->
                        !parameter.name().equals(ReservedParameters.RESTART) && !dropped.contains(parameter.name()))
                .collect(Collectors.toSet()));
    }

    /** A caller who sends back what was shown means the value that the mask stood for. */
    private Map<String, String> withoutMasked(Map<String, String> given, Execution stored) {
        Map<String, String> changed = new HashMap<>(given);
        changed.values().removeIf(Objects::isNull);
        secrets.show(stored.parameters()).forEach(changed::remove);
        return changed;
    }

    private void requireLatestAndInterrupted(Execution restarted) {
        long id = restarted.id();
        Execution latest =
                history.latestOfInstance(restarted.instanceId()).orElseThrow(() -> JobHistory.noSuchExecution(id));
        if (latest.id() != id) {
            throw new JobRefusedException(
                    Reason.NOT_LATEST,
                    "Execution %d is not the latest of its job instance, which is %d".formatted(id, latest.id()));
        }
        switch (latest.status()) {
            case FAILED, STOPPED -> {}
            case COMPLETED ->
                throw new JobRefusedException(
                        Reason.COMPLETED, "Execution %d is COMPLETED. Start the job anew.".formatted(id));
            case STARTING, STARTED, STOPPING ->
                throw new JobRefusedException(
                        Reason.NOT_RESTARTABLE, "Execution %d is still %s".formatted(id, latest.status()));
            case ABANDONED, UNKNOWN ->
                throw new JobRefusedException(
                        Reason.NOT_RESTARTABLE,
                        "Execution %d is %s, and cannot be restarted. Start the job anew."
                                .formatted(id, latest.status()));
        }
    }

    private static void requireRestartable(Job job, JobExecution last) {
        if (!job.isRestartable()) {
            throw new JobRefusedException(Reason.NOT_RESTARTABLE, "Job '" + job.getName() + "' is not restartable");
        }
        for (StepExecution step : last.getStepExecutions()) {
            if (step.getStatus().isRunning() || step.getStatus() == BatchStatus.UNKNOWN) {
                throw new JobRefusedException(
                        Reason.NOT_RESTARTABLE,
                        "Step '%s' of execution %d is %s, so a restart could repeat its work"
                                .formatted(step.getStepName(), last.getId(), step.getStatus()));
            }
        }
    }

    /** A mere lock would leave a rival in a serializable H2 transaction with its old view. */
    private void lock(JobExecution last) {
        history.tables()
                .update("update #JOB_EXECUTION set VERSION = VERSION + 1 where JOB_EXECUTION_ID = ?", last.getId());
    }
}
