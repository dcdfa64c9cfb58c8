package io.clusterboost.steps;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/**
 * How a parallel step is getting on, over all its executions, as its manager last saw it. Times are milliseconds since
 * the epoch on the manager's clock.
 *
 * @param progress from 0 to 1; NaN where the size of the input is unknown
 * @param rows the rows read and committed
 * @param samples those rows over time, thinned out as the step goes on
 * @param millis the workers' time in {@code read}, {@code process}, {@code write} and {@code commit}
 * @param totals the step's named counts and sums
 * @param spansLeftOut how many spans came after those that are kept
 */
public record StepRun(
        long asOf,
        double progress,
        long rows,
        long rejects,
        List<Sample> samples,
        Map<String, Long> millis,
        Map<String, BigDecimal> totals,
        List<Span> spans,
        long spansLeftOut,
        Limits limits) {

    /** The rows that were committed by some time. */
    public record Sample(long at, long rows) {}

    /**
     * One worker's time on one partition.
     *
     * @param splitFrom the partition that gave this one part of its range; 0 if it was planned
     */
    public record Span(
            int partition, int splitFrom, String node, long start, long end, long rows, Began began, Ended ended) {}

    /** How a worker came by its partition. */
    public enum Began {
        FIRST,
        SPLIT,
        /** From a worker that was lost. */
        TAKEOVER,
        /** From a worker that let go, or whose manager was lost. */
        RESUMED
    }

    /** What became of a worker's hold. */
    public enum Ended {
        RUNNING,
        DONE,
        LOST,
        RELEASED
    }
}
