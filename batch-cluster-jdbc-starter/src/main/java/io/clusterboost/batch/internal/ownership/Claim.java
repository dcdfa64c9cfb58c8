package io.clusterboost.batch.internal.ownership;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.job.DefaultJobKeyGenerator;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.JobInstance;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.step.StepExecution;

/** This node's belief that it owns a job instance. Only the database can confirm it. Thread-safe. */
public final class Claim {

    /** From an execution's creation to its job's start. One that takes longer may never be run. */
    private static final Duration START_DELAY = Duration.ofSeconds(5);

    private final String key;
    private final String jobName;
    private final String token;
    private final AtomicBoolean endArranged = new AtomicBoolean();
    private final Set<Long> stepsSavedWithTheirWork = ConcurrentHashMap.newKeySet();
    private volatile Map<String, Long> earlierSteps = Map.of();
    private volatile long createdAt;
    private volatile boolean leftToRecovery;
    private volatile Intent intent = Intent.RUN;
    private volatile @Nullable JobExecution running;
    private volatile boolean recordsInDoubt;

    public Claim(String key, String jobName) {
        this(key, jobName, UUID.randomUUID().toString());
    }

    public Claim(String key, String jobName, String token) {
        this.key = key;
        this.jobName = jobName;
        this.token = token;
    }

    /** Names a job instance, also one that does not exist yet. */
    public static String keyOf(String jobName, JobParameters parameters) {
        return jobName + ":" + new DefaultJobKeyGenerator().generateKey(parameters);
    }

    public static String keyOf(JobExecution execution) {
        return keyOf(execution.getJobInstance().getJobName(), execution.getJobParameters());
    }

    public String key() {
        return key;
    }

    public String jobName() {
        return jobName;
    }

    public String token() {
        return token;
    }

    public boolean is(Owner owner) {
        return owner.token().equals(token);
    }

    public Intent intent() {
        return intent;
    }

    /** Stored with the next write to the job repository. */
    public synchronized void intend(Intent next) {
        if (intent != Intent.STOP) {
            intent = next;
        }
    }

    /** The execution that this node runs under the claim; null while it only launches or recovers. */
    @Nullable
    public JobExecution running() {
        return running;
    }

    public void runs(JobExecution execution) {
        intend(Intent.RUN);
        createdAt = System.nanoTime();
        running = execution;
    }

    /** True for the first caller, who must see to it that the claim is dropped when the job's thread ends. */
    public boolean arrangeEnd() {
        return endArranged.compareAndSet(false, true);
    }

    /** Whether a thread is launching, recovering or running the job, or can be expected to in a moment. */
    public boolean hasThread() {
        return running == null || endArranged.get() || System.nanoTime() - createdAt < START_DELAY.toNanos();
    }

    /** Whether the last write of the job's status failed, so that the stored one may still say STARTED. */
    public boolean recordsInDoubt() {
        return recordsInDoubt;
    }

    public void recordsInDoubt(boolean inDoubt) {
        recordsInDoubt = inDoubt;
    }

    /** Some steps may still show as running, so the job must not get a final status here. */
    public void leaveToRecovery() {
        leftToRecovery = true;
    }

    public boolean isLeftToRecovery() {
        return leftToRecovery;
    }

    /** The ids of the step executions whose records commit in the same transaction as their chunks. */
    public Set<Long> stepsSavedWithTheirWork() {
        return stepsSavedWithTheirWork;
    }

    /** The id of the step's latest execution, if this claim runs a restart of the instance that had come to that step. */
    public Optional<Long> lastStepId(JobInstance instance, String stepName) {
        JobExecution job = running;
        Long earlier = earlierSteps.get(stepName);
        if (earlier == null || job == null || !job.getJobInstance().equals(instance)) {
            return Optional.empty();
        }
        return Optional.of(job.getStepExecutions().stream()
                .filter(step -> step.getStepName().equals(stepName))
                .mapToLong(StepExecution::getId)
                .max()
                .orElse(earlier));
    }

    /** Takes the highest step execution id of each step name, over the instance's earlier executions. */
    public void earlierSteps(Map<String, Long> steps) {
        earlierSteps = steps;
    }
}
