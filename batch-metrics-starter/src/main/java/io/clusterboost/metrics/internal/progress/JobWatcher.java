package io.clusterboost.metrics.internal.progress;

import io.clusterboost.jobs.internal.launch.JobFitter;
import io.clusterboost.metrics.BatchMetricsService;
import io.clusterboost.metrics.JobReport;
import io.clusterboost.metrics.JobReportEvent;
import java.time.Duration;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.listener.JobExecutionListener;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Follows the jobs that run on this node from one background thread, and reports on each when it ends. */
public final class JobWatcher implements AutoCloseable {

    private static final Log log = LogFactory.getLog(JobReport.class);
    private static final Duration TICK = Duration.ofMillis(200);

    private record Watch(RunningJob job, ScheduledFuture<?> ticks) {}

    private final Map<JobExecution, Watch> watches = Collections.synchronizedMap(new IdentityHashMap<>());
    private final ScheduledThreadPoolExecutor ticker;
    private final BatchMetricsService reports;
    private final ApplicationEventPublisher events;
    private final Function<JobExecution, RunningJob> follow;

    public JobWatcher(
            BatchMetricsService reports, ApplicationEventPublisher events, Function<JobExecution, RunningJob> follow) {
        this.reports = reports;
        this.events = events;
        this.follow = follow;
        CustomizableThreadFactory threads = new CustomizableThreadFactory("batch-metrics-");
        threads.setDaemon(true);
        this.ticker = new ScheduledThreadPoolExecutor(1, threads);
        ticker.setRemoveOnCancelPolicy(true);
    }

    public JobFitter.Listener listener() {
        return new JobFitter.Listener(new JobExecutionListener() {
            @Override
            public void beforeJob(JobExecution execution) {
                started(execution);
            }

            @Override
            public void afterJob(JobExecution execution) {
                ended(execution);
            }
        });
    }

    private void started(JobExecution execution) {
        RunningJob job = follow.apply(execution);
        long millis = TICK.toMillis();
        watches.put(
                execution,
                new Watch(
                        job,
                        ticker.scheduleWithFixedDelay(
                                () -> logFailure(execution, job::tick), millis, millis, TimeUnit.MILLISECONDS)));
    }

    private void ended(JobExecution execution) {
        Watch watch = watches.remove(execution);
        if (watch != null) {
            watch.ticks().cancel(false);
            logFailure(execution, watch.job()::end);
        }
        logFailure(execution, () -> {
            JobReport report = reports.getReport(execution);
            if (log.isInfoEnabled()) {
                log.info(System.lineSeparator() + report.toText());
            }
            events.publishEvent(new JobReportEvent(report));
        });
    }

    /** An exception would end the ticks in silence, or keep Spring Batch from calling the application's own listeners. */
    private static void logFailure(JobExecution execution, Runnable work) {
        try {
            work.run();
        } catch (RuntimeException failure) {
            log.error(
                    "Cannot deliver the metrics of job "
                            + execution.getJobInstance().getJobName(),
                    failure);
        }
    }

    @Override
    public void close() {
        ticker.shutdownNow();
    }
}
