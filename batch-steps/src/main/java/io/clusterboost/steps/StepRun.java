package io.clusterboost.steps;

import java.math.BigDecimal;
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
 * @param millis the workers' time in {@code read}, {@code process}, {@code write} and {@code commit}, and in
 *     waiting for a {@code call}
 * @param stages the stages in order; empty where there is at most an ordinary processor
 * @param fenced whether each row is written once, whatever fails
 * @param notes what the step has to tell, by subject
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
        List<Stage> stages,
        boolean fenced,
        Map<String, String> notes,
        Map<String, BigDecimal> totals,
        List<Span> spans,
        long spansLeftOut,
        Limits limits) {

    /**
     * One of the step's stages.
     *
     * @param name such as "process", "call" or "call 2"
     * @param millis the sum over all threads
     * @param calls null unless the stage calls
     */
    public record Stage(String name, long millis, @Nullable Calls calls) {}

    /**
     * The calls of one stage, on all nodes. The latencies are right to within a tenth.
     *
     * @param made the calls that have ended, with failures and retries
     */
    public record Calls(int inFlight, long made, long retries, long medianMicros, long p99Micros) {}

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
