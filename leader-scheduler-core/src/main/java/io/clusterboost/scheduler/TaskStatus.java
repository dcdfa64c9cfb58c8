package io.clusterboost.scheduler;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One task as the cluster has recorded it.
 *
 * @param nextFire null if there is none, or the task is not per-cluster, or no leader has planned it yet
 */
public record TaskStatus(
        String name,
        Scope scope,
        boolean paused,
        @Nullable Instant nextFire,
        @Nullable LastFire lastFire) {

    /** Where a task fires. Per-node tasks have no record. */
    public enum Scope {
        PER_CLUSTER,
        PER_NODE,
        /** Once per cluster, as a {@link StoredTask}. */
        STORED
    }

    /**
     * The latest run.
     *
     * @param finishedAt null while it runs; for a run that was cut short, when that was noticed
     */
    public record LastFire(
            Instant scheduledAt,
            Instant startedAt,
            @Nullable Instant finishedAt,
            String node,
            Outcome outcome) {}

    static TaskStatus of(LocalTask task, TaskRecord record, long clusterPausedUntil, long now, Inquiries inquiries) {
        long pausedUntil = record.pauseEnd(clusterPausedUntil);
        long next = record.next();
        if (next <= pausedUntil) {
            next = pausedUntil == Timetable.NEVER
                    ? Timetable.NEVER
                    : inquiries
                            .ask(
                                    task,
                                    List.of("after", record, pausedUntil),
                                    () -> task.spec.timetable().after(record, pausedUntil))
                            .orElse(Timetable.NEVER);
        }
        Run run = record.run();
        LastFire last = run == null
                ? null
                : new LastFire(
                        Instant.ofEpochMilli(run.scheduled()),
                        Instant.ofEpochMilli(run.started()),
                        record.isRunning() ? null : Instant.ofEpochMilli(run.finished()),
                        run.node().name(),
                        run.outcome());
        Instant nextFire = next == Timetable.NEVER ? null : Instant.ofEpochMilli(next);
        Scope scope = task.spec.isStored() ? Scope.STORED : Scope.PER_CLUSTER;
        return new TaskStatus(task.name, scope, now < pausedUntil, nextFire, last);
    }
}
