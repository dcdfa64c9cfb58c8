package io.clusterboost.scheduler.internal.store;

import java.util.function.LongSupplier;

/** The store's time, carried forward between replies by the monotonic clock and never ahead of it. Thread-safe. */
public final class StoreClock {

    private static final long NANOS_PER_MILLI = 1_000_000;

    private final LongSupplier nanoClock;
    private long offsetNanos;
    private boolean sampled;

    public StoreClock(LongSupplier nanoClock) {
        this.nanoClock = nanoClock;
        this.offsetNanos = System.currentTimeMillis() * NANOS_PER_MILLI - nanoClock.getAsLong();
    }

    /** The store read its clock between the question and now. An earlier, quicker reply is kept while it agrees. */
    public synchronized void sample(long storeMillis, long askedNanos) {
        long lowest = storeMillis * NANOS_PER_MILLI - nanoClock.getAsLong();
        long highest = (storeMillis + 1) * NANOS_PER_MILLI - askedNanos;
        if (!sampled || offsetNanos < lowest || offsetNanos > highest) {
            offsetNanos = lowest;
        }
        sampled = true;
    }

    public synchronized long millis() {
        return (nanoClock.getAsLong() + offsetNanos) / NANOS_PER_MILLI;
    }
}
