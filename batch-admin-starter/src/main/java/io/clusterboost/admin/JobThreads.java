package io.clusterboost.admin;

import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.ExitStatus;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.context.SmartLifecycle;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.http.HttpStatus;

/**
 * Runs each launched execution on a thread of its own, and lets those threads end before the data sources close. Past a
 * limit, executions wait as STARTING, in order and without a thread.
 */
final class JobThreads implements SmartLifecycle {

    private record Launched(Job job, JobExecution execution) {}

    private static final Log log = LogFactory.getLog(AdminLauncher.class);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(20);
    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(1);

    private final Map<Thread, JobExecution> running = new ConcurrentHashMap<>();
    private final Map<Long, Launched> waiting = new ConcurrentSkipListMap<>();

    /** Held while an execution moves from waiting to running, and never while the database is asked. */
    private final Object moving = new Object();

    private final JobRepository repository;
    private final BatchTables tables;
    private final LocalStops stops;
    private final Secrets secrets;
    private final int mostRunning;
    private final int mostWaiting;
    private final ClassLoader classLoader = Thread.currentThread().getContextClassLoader();
    private boolean watching;
    private volatile boolean started;
    private volatile boolean closed;

    JobThreads(
            JobRepository repository,
            BatchTables tables,
            LocalStops stops,
            Secrets secrets,
            AdminProperties properties) {
        this.repository = repository;
        this.tables = tables;
        this.stops = stops;
        this.secrets = secrets;
        this.mostRunning = properties.mostRunning();
        this.mostWaiting = properties.mostWaiting();
    }

    /** One at a time: creating is serializable by default, so that simultaneous ones would only fail each other. */
    synchronized JobExecution run(Job job, Supplier<JobExecution> creation) {
        if (closed) {
            throw new AdminException(HttpStatus.SERVICE_UNAVAILABLE, "JobStartException", "This node is shutting down");
        }
        if (runningNow() + waiting.size() >= (long) mostRunning + mostWaiting) {
            throw new AdminException(
                    HttpStatus.TOO_MANY_REQUESTS,
                    "JobStartException",
                    "This node already runs %d executions (batch.admin.max-running), and %d wait (batch.admin.max-waiting)"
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
                tables.list(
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
                repository.update(execution);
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
                repository.update(execution);
            }
        } finally {
            stops.forget(execution);
        }
    }

    @Override
    public void start() {
        closed = false;
        started = true;
    }

    @Override
    public void stop() {
        synchronized (moving) {
            closed = true;
        }
        started = false;
        long deadline = System.nanoTime() + LONGEST_WAIT.toNanos();
        running.values().forEach(stops::signal);
        waiting.keySet().stream()
                .takeWhile(id -> deadline - System.nanoTime() > 0)
                .forEach(this::endUnstarted);
        try {
            for (Thread thread : running.keySet()) {
                TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public boolean isRunning() {
        return started;
    }

    @Override
    public boolean isPauseable() {
        return false;
    }

    /** After a cluster has handed its jobs over, which a stop would prevent; before the cluster and the pools close. */
    @Override
    public int getPhase() {
        return Integer.MAX_VALUE - 4098;
    }
}
