package io.clusterboost.writers.internal.compare;

import java.util.concurrent.atomic.AtomicInteger;

/** Tells whether comparing rows is likely to pay, from how the last comparison went. Thread-safe. */
public final class Prospects {

    /** So many times the rows of a comparison that did not pay go without one, which keeps its cost near 1%. */
    private static final int PAUSE = 24;

    private final AtomicInteger pause = new AtomicInteger();

    public boolean areGood() {
        return pause.get() <= 0;
    }

    public void compared(int rows, int differing) {
        if (3 * differing > 2 * rows) {
            pause.set(PAUSE * rows);
        }
    }

    public void passedOver(int rows) {
        pause.updateAndGet(left -> Math.max(0, left - rows));
    }
}
