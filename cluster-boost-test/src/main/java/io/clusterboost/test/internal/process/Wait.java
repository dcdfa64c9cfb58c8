package io.clusterboost.test.internal.process;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Polls for a condition. */
public final class Wait {

    /** Generous, since it only ever delays a test that is going to fail. */
    public static final Duration LIMIT = Duration.ofMinutes(2);

    private Wait() {}

    public static void until(BooleanSupplier condition, Supplier<String> failure) {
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
