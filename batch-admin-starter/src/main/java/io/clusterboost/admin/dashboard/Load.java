package io.clusterboost.admin.dashboard;

import org.jspecify.annotations.Nullable;

/**
 * How busy one node's JVM is.
 *
 * @param cpu the share of its processors that it has used since the reading before, from 0 to 1
 * @param loadAverage of the whole machine over a minute, where the system has one
 */
record Load(
        double cpu,
        int processors,
        @Nullable Double loadAverage,
        long heapUsed,
        long heapMax,
        int threads,
        long uptimeMillis) {}
