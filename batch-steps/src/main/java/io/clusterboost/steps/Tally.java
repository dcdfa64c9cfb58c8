package io.clusterboost.steps;

/**
 * What some chunks did.
 *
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
        long commitNanos) {

    static final Tally ZERO = new Tally(0, 0, 0, 0, 0, 0, 0, 0);

    static Tally ofTime(long readNanos, long processNanos, long writeNanos, long commitNanos) {
        return new Tally(0, 0, 0, 0, readNanos, processNanos, writeNanos, commitNanos);
    }

    static Tally ofRows(long read, long written, long commits, long progress) {
        return new Tally(read, written, commits, progress, 0, 0, 0, 0);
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
                commitNanos + other.commitNanos);
    }
}
