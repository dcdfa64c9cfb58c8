package io.clusterboost.steps;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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

    private static final int RECENT_SAMPLES = 10;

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
        /** From a worker that let go. */
        RESUMED
    }

    /** What became of a worker's hold. */
    public enum Ended {
        RUNNING,
        DONE,
        LOST,
        RELEASED
    }

    /** At the recent rate; null while that or the size of the input is unknown. */
    public @Nullable Duration timeLeft() {
        if (samples.isEmpty() || Double.isNaN(progress) || progress == 0) {
            return null;
        }
        Sample earlier = samples.get(Math.max(0, samples.size() - RECENT_SAMPLES));
        double millisPerRow = (double) (asOf - earlier.at()) / (rows - earlier.rows());
        return Double.isFinite(millisPerRow)
                ? Duration.ofMillis((long) (rows * (1 / progress - 1) * millisPerRow))
                : null;
    }
}
