package io.clusterboost.scheduler.internal.election;

import java.time.Duration;
import java.util.OptionalLong;
import java.util.function.LongSupplier;

/** This node's leadership, by its monotonic clock. A lease that has run out is never extended. Thread-safe. */
public final class Lease {

    private final LongSupplier nanoClock;
    private OptionalLong term = OptionalLong.empty();
    private long endNanos;
    private long highestTerm;

    public Lease(LongSupplier nanoClock) {
        this.nanoClock = nanoClock;
    }

    public synchronized OptionalLong term() {
        if (nanoClock.getAsLong() - endNanos >= 0) {
            term = OptionalLong.empty();
        }
        return term;
    }

    /** Never below the store's time, so that terms still rise after the store has lost its contents. */
    public synchronized long termAfter(long storedTerm, long storeMillis) {
        return Math.max(Math.max(storedTerm, highestTerm) + 1, storeMillis);
    }

    /** Counts from before the store was asked, since its reply may have taken any time to arrive. */
    public synchronized void grant(long newTerm, long askedNanos, Duration length) {
        term = OptionalLong.of(newTerm);
        highestTerm = newTerm;
        endNanos = askedNanos + length.toNanos();
    }

    public synchronized void extend(long askedNanos, Duration length) {
        if (term().isPresent()) {
            endNanos = askedNanos + length.toNanos();
        }
    }

    public synchronized void revoke() {
        term = OptionalLong.empty();
    }

    synchronized Duration remaining() {
        return term().isPresent() ? Duration.ofNanos(endNanos - nanoClock.getAsLong()) : Duration.ZERO;
    }
}
