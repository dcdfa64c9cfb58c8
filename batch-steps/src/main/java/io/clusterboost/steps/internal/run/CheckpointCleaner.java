package io.clusterboost.steps.internal.run;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.steps.internal.output.Targets;
import io.clusterboost.steps.internal.partition.RunContext;
import io.clusterboost.steps.internal.partition.RunStore;
import io.clusterboost.steps.internal.reject.RejectStore;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.context.SmartLifecycle;
import org.springframework.dao.EmptyResultDataAccessException;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/**
 * Removes the checkpoints of job instances that can never run again, and rejects past their retention, from every
 * database that a step on this node has written to: at intervals, and at shutdown for the sake of processes that run
 * one job.
 */
public final class CheckpointCleaner implements SmartLifecycle {

    private static final Log log = LogFactory.getLog(CheckpointCleaner.class);
    private static final Duration LAST_SWEEP = Duration.ofSeconds(2);

    private final Targets targets;
    private final JobRepository repository;
    private final Duration interval;
    private final @Nullable Duration rejectRetention;
    private volatile @Nullable ScheduledExecutorService timer;

    public CheckpointCleaner(
            Targets targets, JobRepository repository, Duration interval, @Nullable Duration rejectRetention) {
        this.targets = targets;
        this.repository = repository;
        this.interval = interval;
        this.rejectRetention = rejectRetention;
    }

    public void sweep() {
        for (DataSource dataSource : targets.used()) {
            try {
                RunStore runs = new RunStore(new Sql(dataSource));
                runs.all().stream().filter(this::isOver).forEach(run -> runs.delete(run.id()));
                if (rejectRetention != null) {
                    RejectStore.deleteOlderThan(rejectRetention, new Sql(dataSource));
                }
            } catch (RuntimeException failure) {
                log.info("Old checkpoints stay until the next clean-up: " + failure);
            }
        }
    }

    /** A run that this repository does not know may be another application's, and stays. */
    private boolean isOver(RunStore.Run run) {
        StepExecution step;
        try {
            step = repository.getStepExecution(run.epoch());
        } catch (EmptyResultDataAccessException unknown) {
            return false;
        }
        if (step == null || !new RunContext(step).knows(run.id())) {
            return false;
        }
        JobExecution last =
                repository.getLastJobExecution(step.getJobExecution().getJobInstance());
        return last != null && (last.getStatus() == BatchStatus.COMPLETED || last.getStatus() == BatchStatus.ABANDONED);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A sweep reports its own failures.
    public void start() {
        CustomizableThreadFactory threads = new CustomizableThreadFactory("batch-cleanup-");
        threads.setDaemon(true);
        ScheduledExecutorService started = Executors.newSingleThreadScheduledExecutor(threads);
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
