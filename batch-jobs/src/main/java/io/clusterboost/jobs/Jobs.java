package io.clusterboost.jobs;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.job.parameters.JobParameters;

/**
 * Launches and operates the application's jobs from any node, without waiting for them. It needs Spring Batch's JDBC job
 * repository. A refusal is a {@link JobRefusedException}. Thread-safe.
 *
 * <p>Parameters that are given as text are strings, unless a name gives a type, as {@code day(date)} does. Calls that
 * give the same key launch one execution between them, on whichever nodes and however simultaneous.
 */
public interface Jobs {

    /**
     * The execution that a call stands for.
     *
     * @param repeated whether an earlier call launched it, so that this one launched nothing
     */
    record Launch(long executionId, long instanceId, boolean repeated) {}

    /** The names of the jobs that this node can launch, in order. */
    Set<String> names();

    /** Starts the instance that the parameters identify. If that exists, the answer is its first execution. */
    Launch startOnce(String jobName, JobParameters parameters);

    /** Starts a new instance, which none of the parameters identifies. A key holds for one job's starts. */
    Launch start(String jobName, Map<String, String> parameters, @Nullable String key);

    /**
     * Continues the instance whose latest execution this is, with that one's parameters and the given ones over them. A
     * null value drops a parameter. A key holds for one instance's restarts.
     */
    Launch restart(long executionId, Map<String, String> parameters, @Nullable String key);

    /** Refuses a job or parameters that {@link #start} would, and launches nothing. */
    void checkStart(String jobName, Map<String, String> parameters);

    /** Refuses an execution or parameters that {@link #restart} would, whatever the execution's status is now. */
    void checkRestart(long executionId, Map<String, String> parameters);

    /** The execution is STOPPING until its steps have ended, and then STOPPED. */
    void stop(long executionId);

    /** Marks an execution that has ended, so that it cannot be restarted. */
    void abandon(long executionId);

    /** Marks as FAILED an execution whose process is gone. A cluster does this by itself, and refuses the call. */
    void recover(long executionId);

    Optional<Execution> execution(long executionId);

    Optional<Execution> latestOfInstance(long instanceId);

    /** Whether the instance is running, or has lost its node and may yet resume, which no status tells. */
    boolean isInProgress(long instanceId);
}
