package io.clusterboost.scheduler;

import java.time.Duration;

/**
 * The settings of one per-cluster task; see {@link PerCluster}. An empty name stands for the default.
 *
 * @param skipsAllMissed whether one instant that is too late takes with it all others that are due
 */
record TaskOptions(
        String name, Duration catchUp, boolean repeatAfterCrash, boolean interruptOnLoss, boolean skipsAllMissed) {

    TaskOptions(String name, Duration catchUp, boolean repeatAfterCrash, boolean interruptOnLoss) {
        this(name, catchUp, repeatAfterCrash, interruptOnLoss, false);
    }

    String nameOr(String fallback) {
        return name.isEmpty() ? fallback : name;
    }
}
