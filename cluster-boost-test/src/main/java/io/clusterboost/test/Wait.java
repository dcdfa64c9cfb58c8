package io.clusterboost.test;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Polls for a condition. */
final class Wait {

    /** Generous, since it only ever delays a test that is going to fail. */
    static final Duration LIMIT = Duration.ofMinutes(2);

    private Wait() {}

    static void until(BooleanSupplier condition, Supplier<String> failure) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - start > LIMIT.toNanos()) {
                throw new IllegalStateException("After " + LIMIT.toSeconds() + " s, " + failure.get());
            }
            try {
                Thread.sleep(20);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new IllegalStateException("Interrupted while " + failure.get(), e);
            }
        }
    }
}
