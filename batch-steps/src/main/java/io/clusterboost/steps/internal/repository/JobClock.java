package io.clusterboost.steps.internal.repository;

import java.time.Duration;
import java.util.Map;
import java.util.WeakHashMap;
import org.springframework.batch.core.job.JobExecution;

/**
 * Measures how long this node's jobs have run. Spring Batch's own start time is a local time, which says nothing of that
 * once the clocks have changed. Thread-safe.
 */
public final class JobClock {

    private final Map<JobExecution, Long> starts = new WeakHashMap<>();

    /** Later calls for the same execution change nothing. */
    synchronized long start(JobExecution job) {
        return starts.computeIfAbsent(job, first -> System.nanoTime());
    }

    public Duration timeOf(JobExecution job) {
        long started = start(job);
        return Duration.ofNanos(System.nanoTime() - started);
    }
}
