package io.clusterboost.scheduler;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The settings of one per-cluster task; see {@link PerCluster}. An empty name stands for the default.
 *
 * @param misfireThreshold null unless missed fires are skipped; else how late this node may become ready for an instant
 */
record TaskOptions(
        String name,
        Duration catchUp,
        boolean repeatAfterCrash,
        boolean interruptOnLoss,
        @Nullable Duration misfireThreshold) {

    TaskOptions(String name, Duration catchUp, boolean repeatAfterCrash, boolean interruptOnLoss) {
        this(name, catchUp, repeatAfterCrash, interruptOnLoss, null);
    }

    String nameOr(String fallback) {
        return name.isEmpty() ? fallback : name;
    }
}
