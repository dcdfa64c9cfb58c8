package io.clusterboost.admin;

import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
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

/** Runs each launched execution on a thread of its own, and lets those threads end before the data sources close. */
final class JobThreads implements SmartLifecycle {

    private static final Log log = LogFactory.getLog(AdminLauncher.class);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(20);

    private final Map<Thread, JobExecution> running = new ConcurrentHashMap<>();
    private final JobRepository repository;
    private final LocalStops stops;
    private final Secrets secrets;
    private final int most;
    private final ClassLoader classLoader = Thread.currentThread().getContextClassLoader();
    private volatile boolean started;
    private volatile boolean closed;

    JobThreads(JobRepository repository, LocalStops stops, Secrets secrets, int most) {
        this.repository = repository;
        this.stops = stops;
        this.secrets = secrets;
        this.most = most;
    }

    /** One at a time: creating is serializable by default, so that simultaneous ones would only fail each other. */
    synchronized JobExecution run(Job job, Supplier<JobExecution> creation) {
        if (closed) {
            throw new AdminException(HttpStatus.SERVICE_UNAVAILABLE, "JobStartException", "This node is shutting down");
        }
        if (running.values().stream().filter(JobExecution::isRunning).count() >= most) {
            throw new AdminException(
                    HttpStatus.TOO_MANY_REQUESTS,
                    "JobStartException",
                    "This node already runs %d executions (batch.admin.max-running)".formatted(most));
        }
        JobExecution execution = creation.get();
        Thread thread = new Thread(null, () -> execute(job, execution), "batch-job-" + execution.getId(), 0, false);
        // A request's thread has the web server's loader, which is closed before the jobs end.
        thread.setContextClassLoader(classLoader);
        running.put(thread, execution);
        thread.start();
        return execution;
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
            running.remove(Thread.currentThread());
        }
    }

    @Override
    public void start() {
        closed = false;
        started = true;
    }

    @Override
    public void stop() {
        closed = true;
        started = false;
        long deadline = System.nanoTime() + LONGEST_WAIT.toNanos();
        running.values().forEach(stops::signal);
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
