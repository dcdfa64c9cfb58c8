package io.clusterboost.steps.internal.partition;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;

/**
 * What some chunks did.
 *
 * @param read the rows taken from the input, rejected ones too
 * @param progress how much of the plan's size they covered
 * @param totals the named counts and sums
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
        Map<String, BigDecimal> totals) {

    public static final Counters ZERO = new Counters(0, 0, 0, 0, 0, 0, 0, 0, RejectCounts.NONE, Map.of());

    public static Counters ofTime(long readNanos, long processNanos, long writeNanos, long commitNanos) {
        return new Counters(0, 0, 0, 0, readNanos, processNanos, writeNanos, commitNanos, RejectCounts.NONE, Map.of());
    }

    public static Counters ofRows(long read, long written, long commits, long progress) {
        return new Counters(read, written, commits, progress, 0, 0, 0, 0, RejectCounts.NONE, Map.of());
    }

    public static Counters ofRejects(RejectCounts rejected) {
        return new Counters(0, 0, 0, 0, 0, 0, 0, 0, rejected, Map.of());
    }

    public static Counters ofTotals(Map<String, BigDecimal> totals) {
        return new Counters(0, 0, 0, 0, 0, 0, 0, 0, RejectCounts.NONE, totals);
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
                totalsWith(other.totals));
    }

    private Map<String, BigDecimal> totalsWith(Map<String, BigDecimal> more) {
        if (more.isEmpty()) {
            return totals;
        }
        Map<String, BigDecimal> sums = new HashMap<>(totals);
        more.forEach((name, amount) -> sums.merge(name, amount, BigDecimal::add));
        return sums;
    }
}
