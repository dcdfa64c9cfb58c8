package io.clusterboost.steps.internal.partition;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BinaryOperator;

/**
 * What some chunks did.
 *
 * @param read the rows taken from the input, rejected ones too
 * @param progress how much of the plan's size they covered
 * @param totals the named counts and sums
 * @param stageNanos how {@code processNanos} divides among several stages, and the part of it that is {@link #WAITING}.
 *     It also holds the counts of {@link RouteTally}.
 */
public record Counters(
        long read,
        long written,
        long commits,
        long progress,
        long readNanos,
        long processNanos,
        long writeNanos,
        long commitNanos,
        RejectCounts rejected,
        Map<String, BigDecimal> totals,
        Map<String, Long> stageNanos) {

    /** The time in which the stages did not use the processor. */
    public static final String WAITING = "waiting";

    /** The time in which workers had nothing to do but wait for answers. It is no part of {@code processNanos}. */
    public static final String CALLING = "calling";

    public static final Counters ZERO = new Counters(0, 0, 0, 0, 0, 0, 0, 0, RejectCounts.NONE, Map.of(), Map.of());

    public static Counters ofTime(long readNanos, long processNanos, long writeNanos, long commitNanos) {
        return new Counters(
                0, 0, 0, 0, readNanos, processNanos, writeNanos, commitNanos, RejectCounts.NONE, Map.of(), Map.of());
    }

    public static Counters ofRows(long read, long written, long commits, long progress) {
        return new Counters(read, written, commits, progress, 0, 0, 0, 0, RejectCounts.NONE, Map.of(), Map.of());
    }

    public static Counters ofRejects(RejectCounts rejected) {
        return new Counters(0, 0, 0, 0, 0, 0, 0, 0, rejected, Map.of(), Map.of());
    }

    public static Counters ofTotals(Map<String, BigDecimal> totals) {
        return new Counters(0, 0, 0, 0, 0, 0, 0, 0, RejectCounts.NONE, totals, Map.of());
    }

    public static Counters ofStages(Map<String, Long> nanos) {
        return new Counters(0, 0, 0, 0, 0, 0, 0, 0, RejectCounts.NONE, Map.of(), nanos);
    }

    public long nanos() {
        return readNanos + processNanos + writeNanos + commitNanos;
    }

    public Counters plus(Counters other) {
        return new Counters(
                read + other.read,
                written + other.written,
                commits + other.commits,
                progress + other.progress,
                readNanos + other.readNanos,
                processNanos + other.processNanos,
                writeNanos + other.writeNanos,
                commitNanos + other.commitNanos,
                rejected.plus(other.rejected),
                merged(totals, other.totals, BigDecimal::add),
                merged(stageNanos, other.stageNanos, Long::sum));
    }

    private static <V> Map<String, V> merged(Map<String, V> some, Map<String, V> more, BinaryOperator<V> sum) {
        if (more.isEmpty()) {
            return some;
        }
        Map<String, V> sums = new HashMap<>(some);
        more.forEach((name, amount) -> sums.merge(name, amount, sum));
        return sums;
    }
}
