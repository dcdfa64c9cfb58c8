package io.clusterboost.admin;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.http.HttpStatus;

/**
 * Continues job instances. The transaction that creates the execution first writes to the old one's row and checks
 * again that it is the latest, so one of several simultaneous restarts wins, with or without a cluster.
 */
record Restarts(
        LaunchRules rules,
        JobRepository repository,
        BatchTables tables,
        JobHistory history,
        Creations creations,
        List<Check> checks) {

    /** A further reason to refuse a restart, which it throws as an {@link AdminException}. */
    interface Check {
        void verify(Job job, JobExecution last, JobParameters parameters);
    }

    AdminLauncher.Attempt of(long executionId, Map<String, String> given, Set<String> dropped, @Nullable String key) {
        Execution stored = history.require(executionId);
        Job job = rules.job(stored.jobName(), "JobRestartException");
        JobParameters merged = Parameters.over(inherited(load(executionId), dropped), withoutMasked(given, stored));
        JobParameter<String> mark = key == null ? null : Bookkeeping.restart(key);
        JobParameters parameters = mark == null ? merged : Parameters.with(merged, mark);
        Supplier<Optional<Execution>> earlier = () -> LaunchRules.sameRequest(
                mark == null ? Optional.empty() : history.firstWith(stored.instanceId(), mark.name(), mark.value()),
                parameters,
                Set.of());
        return new AdminLauncher.Attempt(job, parameters, earlier, () -> prepare(job, stored, parameters));
    }

    private Supplier<JobExecution> prepare(Job job, Execution restarted, JobParameters parameters) {
        requireLatestAndInterrupted(restarted);
        JobExecution last = load(restarted.id());
        requireRestartable(job, last);
        checks.forEach(check -> check.verify(job, last, parameters));
        return () -> creations.create(
                () -> lockAndCheckAgain(restarted),
                checked -> checked.createJobExecution(last.getJobInstance(), parameters, last.getExecutionContext()));
    }

    private JobExecution load(long executionId) {
        return Optional.ofNullable(repository.getJobExecution(executionId))
                .orElseThrow(() -> AdminException.noSuchExecution(executionId));
    }

    private static JobParameters inherited(JobExecution last, Set<String> dropped) {
        for (JobParameter<?> identifying : last.getJobParameters().getIdentifyingParameters()) {
            if (dropped.contains(identifying.name())) {
                throw Parameters.identifies(identifying.name());
            }
        }
        return new JobParameters(last.getJobParameters().parameters().stream()
                .filter(parameter ->
                        !parameter.name().equals(Bookkeeping.RESTART) && !dropped.contains(parameter.name()))
                .collect(Collectors.toSet()));
    }

    /** A caller who sends back what was shown means the value that the mask stood for. */
    private Map<String, String> withoutMasked(Map<String, String> given, Execution stored) {
        Map<String, String> changed = new HashMap<>(given);
        rules.secrets().show(stored.parameters()).forEach(changed::remove);
        return changed;
    }

    private void requireLatestAndInterrupted(Execution restarted) {
        long id = restarted.id();
        Execution latest =
                history.latestOfInstance(restarted.instanceId()).orElseThrow(() -> AdminException.noSuchExecution(id));
        if (latest.id() != id) {
            throw new AdminException(
                    HttpStatus.BAD_REQUEST,
                    "JobExecutionNotMostRecentException",
                    "Execution %d is not the latest of its job instance, which is %d".formatted(id, latest.id()));
        }
        switch (latest.status()) {
            case FAILED, STOPPED -> {}
            case COMPLETED ->
                throw new AdminException(
                        HttpStatus.BAD_REQUEST,
                        "JobExecutionAlreadyCompleteException",
                        "Execution %d is COMPLETED. Start the job anew.".formatted(id));
            case STARTING, STARTED, STOPPING ->
                throw AdminException.cannotRestart("Execution %d is still %s".formatted(id, latest.status()));
            case ABANDONED, UNKNOWN ->
                throw AdminException.cannotRestart("Execution %d is %s, and cannot be restarted. Start the job anew."
                        .formatted(id, latest.status()));
        }
    }

    private static void requireRestartable(Job job, JobExecution last) {
        if (!job.isRestartable()) {
            throw AdminException.cannotRestart("Job '" + job.getName() + "' is not restartable");
        }
        for (StepExecution step : last.getStepExecutions()) {
            if (step.getStatus().isRunning() || step.getStatus() == BatchStatus.UNKNOWN) {
                throw AdminException.cannotRestart("Step '%s' of execution %d is %s, so a restart could repeat its work"
                        .formatted(step.getStepName(), last.getId(), step.getStatus()));
            }
        }
    }

    /** A mere lock would leave a rival in a serializable H2 transaction with its old view. */
    private void lockAndCheckAgain(Execution restarted) {
        tables.update("update #JOB_EXECUTION set VERSION = VERSION + 1 where JOB_EXECUTION_ID = ?", restarted.id());
        requireLatestAndInterrupted(restarted);
    }
}
