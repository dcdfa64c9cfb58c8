package io.clusterboost.scheduler.internal.timetable;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The settings of one per-cluster task; see {@code PerCluster}. An empty name stands for the default.
 *
 * @param misfireThreshold null unless missed fires are skipped; else how late this node may become ready for an instant
 */
public record TaskOptions(
        String name,
        Duration catchUp,
        boolean repeatAfterCrash,
        boolean interruptOnLoss,
        @Nullable Duration misfireThreshold) {

    public TaskOptions(String name, Duration catchUp, boolean repeatAfterCrash, boolean interruptOnLoss) {
        this(name, catchUp, repeatAfterCrash, interruptOnLoss, null);
    }

    public String nameOr(String fallback) {
        return name.isEmpty() ? fallback : name;
    }
}
