package io.clusterboost.steps;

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
record Tally(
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

    static final Tally ZERO = new Tally(0, 0, 0, 0, 0, 0, 0, 0, RejectCounts.NONE, Map.of());

    static Tally ofTime(long readNanos, long processNanos, long writeNanos, long commitNanos) {
        return new Tally(0, 0, 0, 0, readNanos, processNanos, writeNanos, commitNanos, RejectCounts.NONE, Map.of());
    }

    static Tally ofRows(long read, long written, long commits, long progress) {
        return new Tally(read, written, commits, progress, 0, 0, 0, 0, RejectCounts.NONE, Map.of());
    }

    static Tally ofRejects(RejectCounts rejected) {
        return new Tally(0, 0, 0, 0, 0, 0, 0, 0, rejected, Map.of());
    }

    static Tally ofTotals(Map<String, BigDecimal> totals) {
        return new Tally(0, 0, 0, 0, 0, 0, 0, 0, RejectCounts.NONE, totals);
    }

    long nanos() {
        return readNanos + processNanos + writeNanos + commitNanos;
    }

    Tally plus(Tally other) {
        return new Tally(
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
