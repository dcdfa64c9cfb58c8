package io.clusterboost.batch.internal.recovery;

import io.clusterboost.jobs.internal.find.JobCatalog;
import io.clusterboost.jobs.internal.launch.Creation;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.JobInstance;
import org.springframework.batch.core.repository.JobRepository;

/**
 * Deletes the records of this application's job instances that ended for good longer ago than the retention. It works
 * a moment at a time, on recovery's thread.
 */
final class HistoryPurge {

    private static final Duration LONGEST_INTERVAL = Duration.ofHours(1);
    private static final Duration TURN = Duration.ofMillis(100);

    private final @Nullable Duration retention;
    private final JobRepository repository;
    private final JobCatalog catalog;
    private final BooleanSupplier isOldestNode;
    private final Deque<JobInstance> candidates = new ArrayDeque<>();
    private long nextPass = System.nanoTime();

    HistoryPurge(
            @Nullable Duration retention, JobRepository repository, JobCatalog catalog, BooleanSupplier isOldestNode) {
        this.retention = retention;
        this.repository = repository;
        this.catalog = catalog;
        this.isOldestNode = isOldestNode;
    }

    void continueIfDue() {
        if (retention == null || !isOldestNode.getAsBoolean()) {
            return;
        }
        if (candidates.isEmpty() && System.nanoTime() - nextPass >= 0) {
            nextPass = System.nanoTime() + Math.min(retention.toMillis(), LONGEST_INTERVAL.toMillis()) * 1_000_000;
            catalog.jobs().forEach(job -> candidates.addAll(repository.findJobInstances(job.getName())));
        }
        LocalDateTime limit = LocalDateTime.now(ZoneId.systemDefault()).minus(retention);
        long started = System.nanoTime();
        while (!candidates.isEmpty() && System.nanoTime() - started < TURN.toNanos()) {
            JobInstance instance = candidates.remove();
            if (endedForGoodBefore(limit, repository.getLastJobExecution(instance))) {
                repository.deleteJobInstance(instance);
            }
        }
    }

    private static boolean endedForGoodBefore(LocalDateTime limit, @Nullable JobExecution last) {
        LocalDateTime ended = last == null ? null : last.getEndTime();
        return last != null && ended != null && ended.isBefore(limit) && Creation.isFinal(last.getStatus());
    }
}
