package io.clusterboost.batch.internal.work;

import io.clusterboost.batch.internal.ownership.Claim;
import io.clusterboost.batch.internal.ownership.Ownership;
import io.clusterboost.batch.internal.ownership.Snapshots;
import io.clusterboost.jobs.internal.find.JobCatalog;
import io.clusterboost.steps.ParallelStep;
import io.clusterboost.steps.internal.cluster.Outcome;
import io.clusterboost.steps.internal.crew.Slots;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.batch.core.job.JobInterruptedException;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.StepExecution;

/** Runs partitions of stock partitioned steps on this node, each in a slot and under its manager's claim. */
public final class StockHost {

    private final JobRepository repository;
    private final JobCatalog catalog;
    private final Admission admission;
    private final JobLoans loans;
    private final Slots slots;
    private final Map<Long, StepExecution> running = new ConcurrentHashMap<>();
    private volatile boolean leaving;

    StockHost(JobRepository repository, JobCatalog catalog, Admission admission, Ownership ownership, Slots slots) {
        this.repository = repository;
        this.catalog = catalog;
        this.admission = admission;
        this.loans = new JobLoans(ownership);
        this.slots = slots;
    }

    public int slots() {
        return slots.count();
    }

    /** Runs a partition for a manager on another node. */
    public Outcome run(Work.StockPartition request) {
        StepExecution stored = Objects.requireNonNull(repository.getStepExecution(request.stepExecutionId()));
        Claim managers = new Claim(request.ownerKey(), request.jobName(), request.token());
        return loans.with(stored.getJobExecution(), managers, job -> {
            StepExecution partition = new StepExecution(stored.getId(), stored.getStepName(), job);
            Snapshots.copy(stored, partition);
            return execute(request, partition);
        });
    }

    Outcome execute(Work.StockPartition work, StepExecution partition) {
        Optional<String> refusal = admission.refusal(work.jobName(), work.requiredVersion());
        Optional<Step> step = catalog.stepBean(work.workerStep());
        if (refusal.isPresent() || step.isEmpty()) {
            return new Outcome.Refused(
                    refusal.orElse("it has no step '" + work.workerStep() + "'"), refusal.isPresent());
        }
        if (step.get() instanceof ParallelStep) {
            return new Outcome.Refused("a parallel step divides its own input, and cannot be a worker step", false);
        }
        running.put(partition.getId(), partition);
        try {
            slots.acquire();
            try {
                if (leaving) {
                    return new Outcome.Refused("it is shutting down", true);
                }
                step.get().execute(partition);
            } finally {
                slots.release();
            }
        } catch (InterruptedException | JobInterruptedException stopped) {
            return new Outcome.Stopped();
        } finally {
            running.remove(partition.getId());
        }
        return partition.getFailureExceptions().stream()
                .filter(failure -> !(failure instanceof JobInterruptedException))
                .findFirst()
                .<Outcome>map(Outcome.Failed::new)
                .orElseGet(Outcome.Stopped::new);
    }

    public void stop(long stepExecutionId) {
        Optional.ofNullable(running.get(stepExecutionId)).ifPresent(StepExecution::setTerminateOnly);
    }

    public void leave() {
        leaving = true;
        running.values().forEach(StepExecution::setTerminateOnly);
    }

    public void stay() {
        leaving = false;
    }

    public boolean isQuiet() {
        return running.isEmpty();
    }
}
