package io.clusterboost.jobs.internal.stop;

import io.clusterboost.jobs.JobsProperties;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.ExitStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.JobInterruptedException;
import org.springframework.batch.core.listener.JobExecutionListener;
import org.springframework.scheduling.concurrent.SimpleAsyncTaskScheduler;

/** Stops a job that runs past {@code batch.jobs.NAME.timeout}, whatever its steps are, and has it end as FAILED. Thread-safe. */
public final class Timeouts implements AutoCloseable {

    private static final class Overdue extends TimeoutException {

        private static final long serialVersionUID = 1L;

        Overdue(Duration timeout) {
            super("The job ran past its timeout of " + timeout);
        }
    }

    /** A step that begins just as its job is told to stop has to be told again. */
    private static final Duration REPEAT = Duration.ofSeconds(1);

    private final Map<JobExecution, Future<?>> alarms = Collections.synchronizedMap(new IdentityHashMap<>());
    private final SimpleAsyncTaskScheduler timer = new SimpleAsyncTaskScheduler();
    private final JobsProperties properties;
    private final LocalStops stops;

    public Timeouts(JobsProperties properties, LocalStops stops) {
        this.properties = properties;
        this.stops = stops;
        timer.setThreadNamePrefix("batch-timeout-");
        timer.setDaemon(true);
    }

    public JobExecutionListener listener() {
        return new JobExecutionListener() {
            @Override
            public void beforeJob(JobExecution execution) {
                timeoutOf(execution)
                        .ifPresent(timeout -> alarms.put(
                                execution,
                                timer.scheduleAtFixedRate(
                                        () -> enforce(execution, timeout),
                                        Instant.now().plus(timeout),
                                        REPEAT)));
            }

            @Override
            public void afterJob(JobExecution execution) {
                Optional.ofNullable(alarms.remove(execution)).ifPresent(alarm -> alarm.cancel(false));
                failIfOverdue(execution);
            }
        };
    }

    /**
     * Stops an execution of this node if its job has run for too long, and says whether it has. A cluster calls this with
     * the time since the first of the executions that resumed each other.
     */
    public boolean enforce(JobExecution execution, Duration runningFor) {
        Duration timeout = timeoutOf(execution).orElse(null);
        if (timeout == null || runningFor.compareTo(timeout) < 0 || !mark(execution, timeout)) {
            return false;
        }
        stops.signalSteps(execution);
        return true;
    }

    /** Under the lock, so that STOPPING cannot replace the final status. */
    private synchronized boolean mark(JobExecution execution, Duration timeout) {
        boolean unfinished = execution.getEndTime() == null;
        if (unfinished && overdue(execution).isEmpty()) {
            execution.addFailureException(new Overdue(timeout));
            execution.upgradeStatus(BatchStatus.STOPPING);
        }
        return unfinished;
    }

    /** Spring Batch stores a job's end before it calls the listeners, so others would see STOPPED until those are done. */
    public void beforeStoring(JobExecution execution) {
        if (execution.getEndTime() != null) {
            failIfOverdue(execution);
        }
    }

    private synchronized void failIfOverdue(JobExecution execution) {
        overdue(execution).ifPresent(overdue -> {
            String reason = String.valueOf(overdue.getMessage());
            ExitStatus own =
                    execution.getStatus() == BatchStatus.FAILED ? execution.getExitStatus() : ExitStatus.FAILED;
            execution.setExitStatus(own.getExitDescription().contains(reason) ? own : own.addExitDescription(reason));
            execution.setStatus(BatchStatus.FAILED);
            // The stop was only the means.
            execution.getFailureExceptions().removeIf(JobInterruptedException.class::isInstance);
            execution
                    .getStepExecutions()
                    .forEach(step -> step.getFailureExceptions().removeIf(JobInterruptedException.class::isInstance));
        });
    }

    private static Optional<Throwable> overdue(JobExecution execution) {
        return execution.getFailureExceptions().stream()
                .filter(Overdue.class::isInstance)
                .findFirst();
    }

    private Optional<Duration> timeoutOf(JobExecution execution) {
        return Optional.ofNullable(
                        properties.jobs().get(execution.getJobInstance().getJobName()))
                .map(JobsProperties.Job::timeout);
    }

    @Override
    public void close() {
        timer.close();
    }
}
