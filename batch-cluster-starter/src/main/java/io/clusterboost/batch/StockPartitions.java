package io.clusterboost.batch;

import io.clusterboost.ignite.ClusterTask;
import io.clusterboost.ignite.Unaudited;
import io.clusterboost.steps.ParallelStep;
import io.clusterboost.steps.Slots;
import io.clusterboost.steps.spi.JobCatalog;
import io.clusterboost.steps.spi.Outcome;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.job.JobInterruptedException;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.StepExecution;

/** Runs partitions of stock partitioned steps on this node, each in a slot and under its manager's claim. */
@Unaudited
final class StockPartitions implements ClusterTask<StockPartitions.Request, Reply> {

    record Terms(
            String jobName, String workerStep, @Nullable String requiredVersion) {}

    record Request(Terms terms, long stepExecutionId, String ownerKey, String token) {}

    private final JobRepository repository;
    private final JobCatalog catalog;
    private final Admission admission;
    private final JobLoans loans;
    private final Slots slots;
    private final Map<Long, StepExecution> running = new ConcurrentHashMap<>();
    private volatile boolean leaving;

    StockPartitions(
            JobRepository repository, JobCatalog catalog, Admission admission, Ownership ownership, Slots slots) {
        this.repository = repository;
        this.catalog = catalog;
        this.admission = admission;
        this.loans = new JobLoans(ownership);
        this.slots = slots;
    }

    int slots() {
        return slots.count();
    }

    /** Runs a partition for a manager on another node. */
    @Override
    public Reply run(Request request) {
        StepExecution stored = Objects.requireNonNull(repository.getStepExecution(request.stepExecutionId()));
        Claim managers = new Claim(request.ownerKey(), request.terms().jobName(), request.token());
        return Reply.of(loans.with(stored.getJobExecution(), managers, job -> {
            StepExecution partition = new StepExecution(stored.getId(), stored.getStepName(), job);
            Snapshots.copy(stored, partition);
            return execute(request.terms(), partition);
        }));
    }

    Outcome execute(Terms terms, StepExecution partition) {
        Optional<String> refusal = admission.refusal(terms.jobName(), terms.requiredVersion());
        Optional<Step> step = catalog.stepBean(terms.workerStep());
        if (refusal.isPresent() || step.isEmpty()) {
            return new Outcome.Refused(
                    refusal.orElse("it has no step '" + terms.workerStep() + "'"), refusal.isPresent());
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

    void stop(long stepExecutionId) {
        Optional.ofNullable(running.get(stepExecutionId)).ifPresent(StepExecution::setTerminateOnly);
    }

    void leave() {
        leaving = true;
        running.values().forEach(StepExecution::setTerminateOnly);
    }

    void stay() {
        leaving = false;
    }

    boolean isQuiet() {
        return running.isEmpty();
    }

    /** Stops the partitions with these step execution ids, if any, and answers with this node's slots. */
    @Unaudited
    record Control(StockPartitions partitions) implements ClusterTask<List<Long>, Integer> {

        @Override
        public Integer run(List<Long> toStop) {
            toStop.forEach(partitions::stop);
            return partitions.slots();
        }
    }
}
