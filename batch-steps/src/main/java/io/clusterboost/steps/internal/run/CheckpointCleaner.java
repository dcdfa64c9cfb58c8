package io.clusterboost.steps.internal.run;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.threads.Loop;
import io.clusterboost.steps.internal.event.EventStore;
import io.clusterboost.steps.internal.output.Targets;
import io.clusterboost.steps.internal.partition.RunContext;
import io.clusterboost.steps.internal.partition.RunStore;
import io.clusterboost.steps.internal.reject.RejectStore;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import javax.sql.DataSource;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.JobInstance;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.context.SmartLifecycle;
import org.springframework.dao.EmptyResultDataAccessException;

/**
 * Removes the checkpoints of job instances that can never run again, and rejects past their retention, from every
 * database that a step on this node has written to: at intervals, and at shutdown for the sake of processes that run
 * one job.
 */
public final class CheckpointCleaner implements SmartLifecycle {

    /** Among the facts of a run that may have staged something elsewhere. */
    static final String HAS_SINK = "sink";

    private static final Log log = LogFactory.getLog(CheckpointCleaner.class);
    private static final Duration LAST_SWEEP = Duration.ofSeconds(2);

    private final Targets targets;
    private final BiPredicate<StepExecution, String> discardThroughJob;
    private final Predicate<StepExecution> dropWorkTables;
    private final JobRepository repository;
    private final Duration interval;
    private final @Nullable Duration rejectRetention;
    private volatile @Nullable ScheduledExecutorService timer;

    /** The predicates remove what a run has left outside its checkpoints, and are false if this node cannot. */
    public CheckpointCleaner(
            Targets targets,
            BiPredicate<StepExecution, String> discardThroughJob,
            Predicate<StepExecution> dropWorkTables,
            JobRepository repository,
            Duration interval,
            @Nullable Duration rejectRetention) {
        this.targets = targets;
        this.discardThroughJob = discardThroughJob;
        this.dropWorkTables = dropWorkTables;
        this.repository = repository;
        this.interval = interval;
        this.rejectRetention = rejectRetention;
    }

    public void sweep() {
        Set<String> gone = targets.sinks().runs();
        for (DataSource dataSource : targets.used()) {
            try {
                RunStore runs = new RunStore(new Sql(dataSource));
                for (RunStore.Run run : runs.all()) {
                    gone.remove(run.id());
                    lastStepIfOver(run)
                            .ifPresent(step -> remove(runs, new EventStore(new Sql(dataSource), run.id()), step));
                }
                if (rejectRetention != null) {
                    RejectStore.deleteOlderThan(rejectRetention, new Sql(dataSource));
                }
            } catch (RuntimeException failure) {
                gone.clear();
                log.info("Old checkpoints stay until the next clean-up: " + failure);
            }
        }
        targets.sinks().forget(gone);
    }

    private void remove(RunStore runs, EventStore events, StepExecution step) {
        String runId = events.runId();
        boolean replaced = !new RunContext(step).runId().equals(Optional.of(runId));
        if (discard(runs, runId, step) && events.clear(replaced)) {
            runs.delete(runId);
        } else {
            runs.deleteCheckpoints(runId);
        }
    }

    /** False leaves the run to a later sweep, or to a node that has its step. */
    private boolean discard(RunStore runs, String runId, StepExecution step) {
        try {
            boolean discarded = runs.plan(runId)
                            .flatMap(plan -> plan.facts().find(HAS_SINK))
                            .isEmpty()
                    || targets.sinks().discard(runId)
                    || discardThroughJob.test(step, runId);
            return dropWorkTables.test(step) && discarded;
        } catch (RuntimeException failure) {
            log.warn("What step '%s' has staged stays until the next clean-up: %s"
                    .formatted(step.getStepName(), failure));
            return false;
        }
    }

    /** A run that this repository does not know may be another application's, and stays. */
    private Optional<StepExecution> lastStepIfOver(RunStore.Run run) {
        try {
            return Optional.ofNullable(repository.getStepExecution(run.epoch()))
                    .filter(step -> new RunContext(step).knows(run.id())
                            && isOver(step.getJobExecution().getJobInstance()));
        } catch (EmptyResultDataAccessException unknown) {
            return Optional.empty();
        }
    }

    private boolean isOver(JobInstance instance) {
        JobExecution last = repository.getLastJobExecution(instance);
        return last != null && (last.getStatus() == BatchStatus.COMPLETED || last.getStatus() == BatchStatus.ABANDONED);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A sweep reports its own failures.
    public void start() {
        ScheduledExecutorService started = Executors.newSingleThreadScheduledExecutor(Loop.daemons("batch-cleanup"));
        started.scheduleWithFixedDelay(this::sweep, interval.toMillis(), interval.toMillis(), TimeUnit.MILLISECONDS);
        timer = started;
    }

    @Override
    public void stop() {
        ScheduledExecutorService running = timer;
        timer = null;
        if (running == null) {
            return;
        }
        running.execute(this::sweep);
        running.shutdown();
        try {
            if (!running.awaitTermination(LAST_SWEEP.toMillis(), TimeUnit.MILLISECONDS)) {
                running.shutdownNow();
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public boolean isRunning() {
        return timer != null;
    }

    @Override
    public int getPhase() {
        return 0;
    }
}
