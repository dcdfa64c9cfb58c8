package io.clusterboost.admin;

import io.clusterboost.jdbc.Internal;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.JobExecutionException;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.http.HttpStatus;

/**
 * Starts and restarts jobs without waiting for them. Unlike {@code JobOperator}, it makes a new instance for each start,
 * keeps the parameters of a job that has an incrementer, and restarts with changed parameters.
 *
 * <p>Calls that give the same key for a job launch one execution between them, on whichever nodes and however
 * simultaneous. A refusal is an {@link AdminException}. Thread-safe.
 */
public final class AdminLauncher {

    /**
     * The execution that a call stands for.
     *
     * @param repeated whether an earlier call with the same key launched it
     */
    public record Launch(long executionId, long instanceId, boolean repeated) {}

    /**
     * One start or restart, which may have to be tried several times.
     *
     * @param earlier finds what an earlier call with the same key has launched
     * @param prepare checks what may have changed since the last try, and gives the transaction that creates the execution
     */
    record Attempt(
            Job job,
            JobParameters parameters,
            Supplier<Optional<Execution>> earlier,
            Supplier<Supplier<JobExecution>> prepare) {}

    /** For a rival's transaction to end, or the last execution's node to let go of the instance. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final LaunchRules rules;
    private final Starts starts;
    private final Restarts restarts;
    private final JobThreads threads;

    AdminLauncher(LaunchRules rules, Starts starts, Restarts restarts, JobThreads threads) {
        this.rules = rules;
        this.starts = starts;
        this.restarts = restarts;
        this.threads = threads;
    }

    public Launch start(String jobName, Map<String, String> parameters, @Nullable String key) {
        return launch(starts.of(jobName, parameters, key));
    }

    /** Continues the instance of its latest execution, with that one's parameters and these over them. */
    public Launch restart(long executionId, Map<String, String> parameters, @Nullable String key) {
        return restart(executionId, parameters, Set.of(), key);
    }

    Launch restart(long executionId, Map<String, String> parameters, Set<String> dropped, @Nullable String key) {
        return launch(restarts.of(executionId, parameters, dropped, key));
    }

    @Internal
    public boolean hasJob(String name) {
        return rules.catalog().find(name).isPresent();
    }

    /** Refuses a job or parameters that {@link #start} would, and launches nothing. */
    @Internal
    public void checkStart(String jobName, Map<String, String> parameters) {
        validate(starts.of(jobName, parameters, null));
    }

    /** Refuses an execution or parameters that {@link #restart} would, whatever the execution's status is now. */
    @Internal
    public void checkRestart(long executionId, Map<String, String> parameters) {
        validate(restarts.of(executionId, parameters, Set.of(), null));
    }

    private Launch launch(Attempt attempt) {
        long started = System.nanoTime();
        Optional<Execution> earlier = attempt.earlier().get();
        while (earlier.isEmpty()) {
            try {
                // Not for a repeat, whose answer stands even if the parameters are no longer valid.
                validate(attempt);
                JobExecution created =
                        threads.run(attempt.job(), attempt.prepare().get());
                return new Launch(created.getId(), created.getJobInstance().getId(), false);
            } catch (RuntimeException failure) {
                earlier = attempt.earlier().get();
                if (earlier.isEmpty()) {
                    pauseAfter(failure, started);
                }
            }
        }
        return new Launch(earlier.get().id(), earlier.get().instanceId(), true);
    }

    private void validate(Attempt attempt) {
        rules.validate(attempt.job(), attempt.parameters());
    }

    private static void pauseAfter(RuntimeException failure, long started) {
        // The cluster starter says so when another node holds the instance.
        boolean held = failure.getCause() instanceof JobExecutionException;
        if (!held && !SqlErrors.isTransient(failure) && !SqlErrors.isAlreadyThere(failure)) {
            throw failure;
        }
        if (System.nanoTime() - started > PATIENCE.toNanos()) {
            throw held
                    ? new AdminException(
                            HttpStatus.SERVICE_UNAVAILABLE,
                            "JobExecutionAlreadyRunningException",
                            "Another node still holds this job instance. Try again.")
                    : failure;
        }
        LockSupport.parkNanos(
                Duration.ofMillis(ThreadLocalRandom.current().nextLong(10, 60)).toNanos());
    }
}
