package io.clusterboost.jdbc.internal.connections;

import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.util.backoff.BackOff;
import org.springframework.util.backoff.BackOffExecution;
import org.springframework.util.backoff.ExponentialBackOff;

/** Waits out one run of transient database errors, with growing pauses, until its patience ends. Not thread-safe. */
public final class Backoff {

    private static final Log log = LogFactory.getLog(Backoff.class);
    private static final Duration QUIETLY = Duration.ofMillis(500);
    private static final long FIRST_PAUSE_MILLIS = 10;
    private static final long LONGEST_PAUSE_MILLIS = 500;
    private static final BackOff PAUSES = pauses();

    private final Duration patience;
    private final String awaited;
    private final Predicate<Throwable> mayPass;
    private @Nullable BackOffExecution pauses;
    private long firstFailure;
    private boolean warned;

    public Backoff(Duration patience) {
        this(patience, SqlErrors::isTransient);
    }

    /** @param mayPass the failures to wait out, in place of the database's transient errors */
    public Backoff(Duration patience, Predicate<Throwable> mayPass) {
        this(patience, "the database", mayPass);
    }

    /** @param awaited what the log says is waited for */
    public Backoff(Duration patience, String awaited, Predicate<Throwable> mayPass) {
        this.awaited = awaited;
        this.patience = patience;
        this.mayPass = mayPass;
    }

    /** Runs work that is safe to repeat until it succeeds, fails for another reason, or the patience ends. */
    public static <T> T retry(Duration patience, Supplier<T> work) {
        return new Backoff(patience).retry(work);
    }

    public <T> T retry(Supplier<T> work) {
        while (true) {
            try {
                return work.get();
            } catch (RuntimeException failure) {
                if (!pauseAfter(failure)) {
                    throw failure;
                }
            }
        }
    }

    /** Pauses and answers true if the work should be tried again. */
    public boolean pauseAfter(Throwable failure) {
        return mayPass.test(failure) && pause(failure);
    }

    /** Ends the run of errors: the next one gets the full patience. */
    public void succeeded() {
        pauses = null;
        warned = false;
    }

    private boolean pause(Throwable failure) {
        if (pauses == null) {
            pauses = PAUSES.start();
            firstFailure = System.nanoTime();
        }
        long waited = System.nanoTime() - firstFailure;
        if (waited >= patience.toNanos()) {
            return false;
        }
        if (waited >= QUIETLY.toNanos() && !warned && SqlErrors.isTransient(failure)) {
            warned = true;
            log.warn("Trying %s again for up to %d s: %s"
                    .formatted(awaited, patience.toSeconds(), NestedExceptionUtils.getMostSpecificCause(failure)));
        }
        try {
            Thread.sleep(withJitter(pauses.nextBackOff()));
            return true;
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** Keeps the two sides of a deadlock from meeting again. Spring's own jitter is not in Spring Boot 3.5. */
    private static long withJitter(long millis) {
        long least = Math.max(FIRST_PAUSE_MILLIS, millis / 2);
        return ThreadLocalRandom.current().nextLong(least, Math.min(millis * 3 / 2, LONGEST_PAUSE_MILLIS) + 1);
    }

    private static BackOff pauses() {
        ExponentialBackOff pauses = new ExponentialBackOff(FIRST_PAUSE_MILLIS, 2);
        pauses.setMaxInterval(LONGEST_PAUSE_MILLIS);
        return pauses;
    }
}
