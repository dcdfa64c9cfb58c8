package io.clusterboost.scheduler;

import java.time.Duration;

/** The settings of one per-cluster task; see {@link PerCluster}. An empty name stands for the default. */
record TaskOptions(String name, Duration catchUp, boolean repeatAfterCrash, boolean interruptOnLoss) {

    String nameOr(String fallback) {
        return name.isEmpty() ? fallback : name;
    }
}
