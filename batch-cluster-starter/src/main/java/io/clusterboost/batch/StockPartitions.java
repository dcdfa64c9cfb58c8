package io.clusterboost.batch;

import io.clusterboost.ignite.ClusterTask;
import io.clusterboost.ignite.Unaudited;
import io.clusterboost.steps.Slots;
import io.clusterboost.steps.spi.Outcome;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.JobInterruptedException;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.scope.context.JobSynchronizationManager;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.StepExecution;

/** Runs partitions of stock partitioned steps on this node, each in a slot and under its manager's claim. */
@Unaudited
final class StockPartitions implements ClusterTask<StockPartitions.Request, Reply> {

    record Terms(
            String jobName, String workerStep, @Nullable String requiredVersion) {}

    record Request(Terms terms, long stepExecutionId, String ownerKey, String token) {}

    private final JobRepository repository;
    private final Catalog catalog;
    private final Admission admission;
    private final Ownership ownership;
    private final Slots slots;
    private final Map<Long, StepExecution> running = new ConcurrentHashMap<>();
    private final Map<Long, Integer> jobScopeUsers = new HashMap<>();
    private volatile boolean leaving;

    StockPartitions(JobRepository repository, Catalog catalog, Admission admission, Ownership ownership, Slots slots) {
        this.repository = repository;
        this.catalog = catalog;
        this.admission = admission;
        this.ownership = ownership;
        this.slots = slots;
    }

    int slots() {
        return slots.count();
    }

    @Override
    public Reply run(Request request) {
        return Reply.of(execute(request));
    }

    Outcome execute(Request request) {
        Terms terms = request.terms();
        Optional<String> refusal = admission.refusal(terms.jobName(), terms.requiredVersion());
        Optional<Step> step = catalog.stepBean(terms.workerStep());
        if (refusal.isPresent() || step.isEmpty()) {
            return new Outcome.Refused(
                    refusal.orElse("it has no step '" + terms.workerStep() + "'"), refusal.isPresent());
        }
        StepExecution execution = Objects.requireNonNull(repository.getStepExecution(request.stepExecutionId()));
        Claim borrowed = new Claim(request.ownerKey(), terms.jobName(), request.token());
        running.put(execution.getId(), execution);
        ownership.cover(execution.getJobExecution(), borrowed);
        try {
            slots.acquire();
            try {
                return leaving ? new Outcome.Refused("it is shutting down", true) : inJobScope(step.get(), execution);
            } finally {
                slots.release();
            }
        } catch (InterruptedException | JobInterruptedException stopped) {
            return new Outcome.Stopped();
        } finally {
            ownership.forget(borrowed);
            running.remove(execution.getId());
        }
    }

    /** Job-scoped beans are destroyed when this node's last partition of the job ends, unless it manages the job. */
    private Outcome inJobScope(Step step, StepExecution execution) throws JobInterruptedException {
        JobExecution job = execution.getJobExecution();
        synchronized (jobScopeUsers) {
            JobSynchronizationManager.register(job);
            jobScopeUsers.merge(job.getId(), 1, Integer::sum);
        }
        try {
            step.execute(execution);
            return execution.getFailureExceptions().stream()
                    .filter(failure -> !(failure instanceof JobInterruptedException))
                    .findFirst()
                    .<Outcome>map(Outcome.Failed::new)
                    .orElseGet(Outcome.Stopped::new);
        } finally {
            synchronized (jobScopeUsers) {
                boolean last =
                        jobScopeUsers.merge(job.getId(), -1, (users, one) -> users == 1 ? null : users + one) == null;
                if (last && ownership.claims().stream().noneMatch(claim -> Objects.equals(job, claim.running()))) {
                    JobSynchronizationManager.release();
                } else {
                    JobSynchronizationManager.close();
                }
            }
        }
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
