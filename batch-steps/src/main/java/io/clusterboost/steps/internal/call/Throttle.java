package io.clusterboost.steps.internal.call;

/**
 * Decides when a node may start a call: within its share of the step's limits, and fewer at once while calls fail. Each
 * failure takes one call off, and eight answers put it back, so rare failures cost no speed. Not thread-safe.
 */
final class Throttle {

    private static final double REGAINED_PER_ANSWER = 0.125;

    /** Calls start on a clock that ticks more often than this, so no part of the rate goes unused. */
    private static final double BURST_SECONDS = 0.05;

    private int share;
    private double perSecond;
    private double bearable = Double.POSITIVE_INFINITY;
    private double tokens;
    private long refilled;

    Throttle(long now) {
        this.refilled = now;
    }

    /** A rate of 0 is none. */
    void allow(int calls, double callsPerSecond) {
        share = calls;
        perSecond = callsPerSecond;
    }

    /** Lowers the share, and the rate with it. */
    void lowerTo(int calls) {
        if (calls < share) {
            allow(calls, perSecond * calls / share);
        }
    }

    int share() {
        return share;
    }

    /** True if a call may start beside those that are running, in which case it counts against the rate. */
    boolean admit(int running, long now) {
        tokens = Math.min(1 + perSecond * BURST_SECONDS, tokens + perSecond * (double) (now - refilled) / 1e9);
        refilled = now;
        if (running >= share || running + 1 > bearable || (perSecond > 0 && tokens < 1)) {
            return false;
        }
        tokens = Math.max(0, tokens - 1);
        return true;
    }

    void answered() {
        bearable += REGAINED_PER_ANSWER;
    }

    /** @param running the calls that were in flight, with the one that failed */
    void failed(int running) {
        bearable = Math.max(1, Math.min(bearable, running) - 1);
    }
}
