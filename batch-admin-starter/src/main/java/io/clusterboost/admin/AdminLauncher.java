package io.clusterboost.admin;

import io.clusterboost.jdbc.SqlErrors;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.JobExecutionException;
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

    /** One start or restart, which may have to be tried several times. */
    interface Attempt {

        Job job();

        /** What an earlier call with the same key has launched. */
        Optional<Execution> earlier();

        /** Checks what may have changed since the last try, and returns the transaction that creates the execution. */
        Supplier<JobExecution> prepare();
    }

    /** For a rival's transaction to end, or the last execution's node to let go of the instance. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final Starts starts;
    private final Restarts restarts;
    private final JobThreads threads;

    AdminLauncher(Starts starts, Restarts restarts, JobThreads threads) {
        this.starts = starts;
        this.restarts = restarts;
        this.threads = threads;
    }

    public Launch start(String jobName, Map<String, String> parameters, @Nullable String key) {
        return launch(starts.of(jobName, parameters, key));
    }

    /** Continues the instance of its latest execution, with that one's parameters and these over them. */
    public Launch restart(long executionId, Map<String, String> parameters, @Nullable String key) {
        return launch(restarts.of(executionId, parameters, key));
    }

    public boolean hasJob(String name) {
        return starts.rules().catalog().find(name).isPresent();
    }

    /** Refuses a job or parameters that {@link #start} would, and launches nothing. */
    public void checkStart(String jobName, Map<String, String> parameters) {
        starts.of(jobName, parameters, null);
    }

    /** Refuses an execution or parameters that {@link #restart} would, whatever the execution's status is now. */
    public void checkRestart(long executionId, Map<String, String> parameters) {
        restarts.of(executionId, parameters, null);
    }

    private Launch launch(Attempt attempt) {
        long started = System.nanoTime();
        Optional<Execution> earlier = attempt.earlier();
        while (earlier.isEmpty()) {
            try {
                JobExecution created = threads.run(attempt.job(), attempt.prepare());
                return new Launch(created.getId(), created.getJobInstance().getId(), false);
            } catch (RuntimeException failure) {
                earlier = attempt.earlier();
                if (earlier.isEmpty()) {
                    pauseAfter(failure, started);
                }
            }
        }
        return new Launch(earlier.get().id(), earlier.get().instanceId(), true);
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
