package io.clusterboost.jobs.internal.launch;

import io.clusterboost.jobs.JobRefusedException;
import io.clusterboost.jobs.JobRefusedException.Reason;
import io.clusterboost.jobs.Jobs;
import io.clusterboost.jobs.internal.find.BatchTables;
import io.clusterboost.jobs.internal.parameters.Secrets;
import io.clusterboost.jobs.internal.stop.LocalStops;
import io.clusterboost.jobs.internal.stop.ShutdownStage;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.ExitStatus;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.infrastructure.item.database.Order;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.util.Assert;

/**
 * Runs each launched execution on a thread of its own, and lets those threads end before the data sources close. Past a
 * limit, executions wait as STARTING, in order and without a thread.
 */
public final class JobThreads extends ShutdownStage {

    private record Launched(Job job, JobExecution execution) {}

    private static final Log log = LogFactory.getLog(Jobs.class);

    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(1);

    private final Map<Thread, JobExecution> running = new ConcurrentHashMap<>();
    private final Map<Long, Launched> waiting = new ConcurrentSkipListMap<>();

    /** Held while an execution moves from waiting to running, and never while the database is asked. */
    private final Object moving = new Object();

    private final Supplier<BatchTables> tables;
    private final LocalStops stops;
    private final Secrets secrets;
    private final int mostRunning;
    private final int mostWaiting;
    private final ClassLoader classLoader = Thread.currentThread().getContextClassLoader();
    private boolean watching;
    private volatile boolean closed;

    public JobThreads(
            Supplier<BatchTables> tables,
            LocalStops stops,
            Secrets secrets,
            @Nullable Integer maxRunning,
            @Nullable Integer maxWaiting) {
        super(Order.STOP_JOBS);
        this.tables = tables;
        this.stops = stops;
        this.secrets = secrets;
        this.mostRunning = Objects.requireNonNullElse(maxRunning, 100);
        // Whoever sets only a limit on running executions expects a refusal beyond it.
        this.mostWaiting = Objects.requireNonNullElse(maxWaiting, maxRunning == null ? 1000 : 0);
        Assert.isTrue(mostRunning >= 1, "batch.max-running must be at least 1");
        Assert.isTrue(mostWaiting >= 0, "batch.max-waiting must not be negative");
    }

    /** One at a time: creating is serializable by default, so that simultaneous ones would only fail each other. */
    synchronized JobExecution run(Job job, Supplier<JobExecution> creation) {
        if (closed) {
            throw new JobRefusedException(Reason.SHUTTING_DOWN, "This node is shutting down");
        }
        if (runningNow() + waiting.size() >= (long) mostRunning + mostWaiting) {
            throw new JobRefusedException(
                    Reason.NODE_FULL,
                    "This node already runs %d executions (batch.max-running), and %d wait (batch.max-waiting)"
                            .formatted(mostRunning, mostWaiting));
        }
        JobExecution execution = creation.get();
        stops.expect(execution);
        waiting.put(execution.getId(), new Launched(job, execution));
        startWhatFits();
        if (closed) {
            endUnstarted(execution.getId());
        }
        return execution;
    }

    private long runningNow() {
        return running.values().stream().filter(JobExecution::isRunning).count();
    }

    private void startWhatFits() {
        synchronized (moving) {
            for (long id : waiting.keySet()) {
                if (closed || runningNow() >= mostRunning) {
                    break;
                }
                take(id).ifPresent(this::startThread);
            }
            if (!waiting.isEmpty() && !watching && !closed) {
                watching = true;
                newThread("batch-job-queue", this::watchWaiting).start();
            }
        }
    }

    private Optional<Launched> take(long id) {
        return Optional.ofNullable(waiting.remove(id));
    }

    private void startThread(Launched next) {
        Thread thread = newThread("batch-job-" + next.execution().getId(), () -> {
            try {
                execute(next.job(), next.execution());
            } finally {
                running.remove(Thread.currentThread());
                startWhatFits();
            }
        });
        running.put(thread, next.execution());
        thread.start();
    }

    private Thread newThread(String name, Runnable work) {
        Thread thread = new Thread(null, work, name, 0, false);
        // A request's thread has the web server's loader, which is closed before the jobs end.
        thread.setContextClassLoader(classLoader);
        return thread;
    }

    /** An execution that is stopped while it waits, from whichever node, ends without waiting for its place. */
    private void watchWaiting() {
        while (keepsWatching()) {
            LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
            try {
                tables.get()
                        .list(
                                "select JOB_EXECUTION_ID from #JOB_EXECUTION where STATUS = 'STOPPING'"
                                        + " and JOB_EXECUTION_ID >= ?",
                                row -> row.getLong(1),
                                waiting.keySet().stream().findFirst().orElse(Long.MAX_VALUE))
                        .forEach(this::endUnstarted);
            } catch (RuntimeException failure) {
                log.debug("Will look again at the waiting executions", failure);
            }
        }
    }

    private boolean keepsWatching() {
        synchronized (moving) {
            watching = !waiting.isEmpty() && !closed;
            return watching;
        }
    }

    /** A job that is told to stop before it starts runs no step, and stores its final status. */
    private void endUnstarted(long id) {
        take(id).ifPresent(launched -> {
            stops.signal(launched.execution());
            execute(launched.job(), launched.execution());
        });
    }

    private void execute(Job job, JobExecution execution) {
        String name = "Execution %d of job '%s'".formatted(execution.getId(), job.getName());
        try {
            log.info(name + " is launched");
            try {
                job.execute(execution);
            } catch (OptimisticLockingFailureException overtaken) {
                // A stop was stored just as the job ended.
                tables.get().repository().update(execution);
            }
            if (execution.isRunning()) {
                throw new IllegalStateException("The job returned without a final status");
            }
            log.info(name + " is " + execution.getStatus());
        } catch (Throwable fatal) {
            log.error(name + " ended unexpectedly", secrets.mask(fatal, execution.getJobParameters()));
            if (execution.isRunning()) {
                execution.setStatus(BatchStatus.FAILED);
                execution.setExitStatus(ExitStatus.FAILED.addExitDescription(fatal));
                execution.setEndTime(LocalDateTime.now(ZoneId.systemDefault()));
                tables.get().repository().update(execution);
            }
        } finally {
            stops.forget(execution);
        }
    }

    @Override
    protected void stay() {
        closed = false;
    }

    @Override
    protected void leave() {
        synchronized (moving) {
            closed = true;
        }
        running.values().forEach(stops::signal);
        waiting.keySet().stream().takeWhile(id -> hasTime()).forEach(this::endUnstarted);
        await(running::isEmpty);
    }
}
