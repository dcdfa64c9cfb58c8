package io.clusterboost.metrics;

import org.jspecify.annotations.Nullable;

/**
 * One stage of a parallel step, over all nodes and executions.
 *
 * @param millis the sum over all threads
 * @param calls null unless the stage calls a service
 */
public record StageReport(
        String name, long millis, @Nullable Calls calls) {

    /**
     * A stage's calls. The latencies are right to within a tenth.
     *
     * @param made the calls that have ended, with failures and retries
     */
    public record Calls(int inFlight, long made, long retries, long medianMicros, long p99Micros) {}
}
