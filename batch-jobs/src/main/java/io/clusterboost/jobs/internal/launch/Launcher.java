package io.clusterboost.jobs.internal.launch;

import io.clusterboost.jdbc.internal.connections.Backoff;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.jobs.Execution;
import io.clusterboost.jobs.JobRefusedException;
import io.clusterboost.jobs.JobRefusedException.Reason;
import io.clusterboost.jobs.Jobs;
import io.clusterboost.jobs.internal.find.JobCatalog;
import io.clusterboost.jobs.internal.find.JobHistory;
import io.clusterboost.jobs.internal.parameters.Secrets;
import io.clusterboost.jobs.internal.stop.JobControl;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.JobExecutionException;
import org.springframework.batch.core.job.parameters.JobParameters;

/** Tries a start or a restart until it has launched an execution, or finds that an earlier call has. */
public record Launcher(
        JobCatalog catalog,
        JobFitter fitter,
        JobHistory history,
        JobThreads threads,
        JobControl control,
        Secrets secrets,
        List<Restarts.Check> checks)
        implements Jobs {

    /** For a rival's transaction to end, or the last execution's node to let go of the instance. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    @Override
    public Set<String> names() {
        return catalog.names();
    }

    @Override
    public Launch startOnce(String jobName, JobParameters parameters) {
        return launch(starts().of(jobName, parameters));
    }

    @Override
    public Launch start(String jobName, Map<String, String> parameters, @Nullable String key) {
        return launch(starts().of(jobName, parameters, key));
    }

    @Override
    public Launch restart(long executionId, Map<String, String> parameters, @Nullable String key) {
        return launch(restarts().of(executionId, parameters, key));
    }

    @Override
    public void checkStart(String jobName, Map<String, String> parameters) {
        starts().of(jobName, parameters, null).validate(secrets);
    }

    @Override
    public void checkRestart(long executionId, Map<String, String> parameters) {
        restarts().of(executionId, parameters, null).validate(secrets);
    }

    @Override
    public void stop(long executionId) {
        control.stop(executionId);
    }

    @Override
    public void abandon(long executionId) {
        control.abandon(executionId);
    }

    @Override
    public void recover(long executionId) {
        control.recover(executionId);
    }

    @Override
    public Optional<Execution> execution(long executionId) {
        return history.execution(executionId);
    }

    @Override
    public Optional<Execution> latestOfInstance(long instanceId) {
        return history.latestOfInstance(instanceId);
    }

    @Override
    public boolean isInProgress(long instanceId) {
        return control.owners().isClustered()
                ? control.owners().isOwned(instanceId)
                : latestOfInstance(instanceId)
                        .filter(latest -> latest.status().isRunning())
                        .isPresent();
    }

    private Starts starts() {
        return new Starts(catalog, history, control.owners(), secrets);
    }

    private Restarts restarts() {
        return new Restarts(catalog, history, control.owners(), secrets, checks);
    }

    private Launch launch(Attempt attempt) {
        fitter.fit(attempt.job());
        Backoff backoff = new Backoff(
                PATIENCE,
                failure -> isHeld(failure) || SqlErrors.isTransient(failure) || SqlErrors.isAlreadyThere(failure));
        Optional<Execution> earlier = attempt.earlier().get();
        while (earlier.isEmpty()) {
            try {
                // Not for a repeat, whose answer stands even if the parameters are no longer valid.
                attempt.validate(secrets);
                JobExecution created =
                        threads.run(attempt.job(), attempt.prepare().get());
                return new Launch(created.getId(), created.getJobInstance().getId(), false);
            } catch (RuntimeException failure) {
                earlier = attempt.earlier().get();
                if (earlier.isEmpty() && !backoff.pauseAfter(failure)) {
                    throw isHeld(failure)
                            ? new JobRefusedException(
                                    Reason.HELD_ELSEWHERE, "Another node still holds this job instance. Try again.")
                            : failure;
                }
            }
        }
        return new Launch(earlier.get().id(), earlier.get().instanceId(), true);
    }

    /** A {@link Creation} or the cluster says so when another launch came first. */
    private static boolean isHeld(Throwable failure) {
        return failure.getCause() instanceof JobExecutionException;
    }
}
