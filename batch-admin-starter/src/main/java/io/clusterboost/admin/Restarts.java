package io.clusterboost.admin;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.aopalliance.intercept.MethodInterceptor;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.framework.ProxyFactory;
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
        LaunchRules rules, JobRepository repository, BatchTables tables, JobHistory history, List<Check> checks) {

    /** A further reason to refuse a restart, which it throws as an {@link AdminException}. */
    interface Check {
        void verify(Job job, JobExecution last, JobParameters parameters);
    }

    AdminLauncher.Attempt of(long executionId, Map<String, String> given, @Nullable String key) {
        Execution stored = history.require(executionId);
        Job job = rules.job(stored.jobName(), "JobRestartException");
        JobParameters merged = Parameters.over(inherited(load(executionId)), withoutMasked(given, stored));
        JobParameter<String> mark = key == null ? null : Bookkeeping.restart(key);
        JobParameters parameters = mark == null ? merged : Parameters.with(merged, mark);
        rules.validate(job, parameters);
        return new AdminLauncher.Attempt() {
            @Override
            public Job job() {
                return job;
            }

            @Override
            public Optional<Execution> earlier() {
                return LaunchRules.sameRequest(
                        mark == null
                                ? Optional.empty()
                                : history.firstWith(stored.instanceId(), mark.name(), mark.value()),
                        parameters,
                        Set.of());
            }

            @Override
            public Supplier<JobExecution> prepare() {
                requireLatestAndInterrupted(stored);
                JobExecution last = load(executionId);
                requireRestartable(job, last);
                checks.forEach(check -> check.verify(job, last, parameters));
                return () -> checkedAgain(stored)
                        .createJobExecution(last.getJobInstance(), parameters, last.getExecutionContext());
            }
        };
    }

    private JobExecution load(long executionId) {
        return Optional.ofNullable(repository.getJobExecution(executionId))
                .orElseThrow(() -> AdminException.noSuchExecution(executionId));
    }

    private static JobParameters inherited(JobExecution last) {
        return new JobParameters(last.getJobParameters().parameters().stream()
                .filter(parameter -> !parameter.name().equals(Bookkeeping.RESTART))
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

    /** The repository with one more advice, inside its transaction: it allows none of ours around it. */
    private JobRepository checkedAgain(Execution restarted) {
        Advised original = (Advised) repository;
        ProxyFactory copy = new ProxyFactory(JobRepository.class, original.getTargetSource());
        copy.addAdvisors(original.getAdvisors());
        copy.addAdvice((MethodInterceptor) invocation -> {
            // A mere lock would leave a rival in a serializable H2 transaction with its old view.
            tables.update("update #JOB_EXECUTION set VERSION = VERSION + 1 where JOB_EXECUTION_ID = ?", restarted.id());
            requireLatestAndInterrupted(restarted);
            return invocation.proceed();
        });
        return (JobRepository) copy.getProxy(JobRepository.class.getClassLoader());
    }
}
