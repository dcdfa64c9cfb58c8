package io.clusterboost.scheduler;

import java.time.Instant;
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
        /** Once per cluster, from a schedule that was stored at run time. */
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
}
