package io.clusterboost.steps;

/**
 * What some chunks did.
 *
 * @param read the rows taken from the input, rejected ones too
 * @param progress how much of the plan's size they covered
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
        RejectCounts rejected) {

    static final Tally ZERO = new Tally(0, 0, 0, 0, 0, 0, 0, 0, RejectCounts.NONE);

    static Tally ofTime(long readNanos, long processNanos, long writeNanos, long commitNanos) {
        return new Tally(0, 0, 0, 0, readNanos, processNanos, writeNanos, commitNanos, RejectCounts.NONE);
    }

    static Tally ofRows(long read, long written, long commits, long progress) {
        return new Tally(read, written, commits, progress, 0, 0, 0, 0, RejectCounts.NONE);
    }

    static Tally ofRejects(RejectCounts rejected) {
        return new Tally(0, 0, 0, 0, 0, 0, 0, 0, rejected);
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
                rejected.plus(other.rejected));
    }
}
