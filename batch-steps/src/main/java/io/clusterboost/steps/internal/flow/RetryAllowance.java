package io.clusterboost.steps.internal.flow;

import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.mapping.BadDataException;
import java.time.Duration;
import java.util.Optional;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.util.backoff.BackOffExecution;

/** The tries that the user's retry policy has left for one call. Not thread-safe. */
public final class RetryAllowance {

    private final RetryPolicy policy;
    private final BackOffExecution pauses;
    private final long started = System.nanoTime();

    public RetryAllowance(RetryPolicy policy) {
        this.policy = policy;
        this.pauses = policy.getBackOff().start();
    }

    /**
     * The pause before the next try; empty if there is none. A database error is not the policy's business: it is either
     * a row's fault, or waited out from the checkpoint.
     */
    public Optional<Duration> after(Exception failure) {
        if (failure instanceof BadDataException
                || failure instanceof InterruptedException
                || SqlErrors.isTransient(failure)
                || SqlErrors.isAboutData(failure)
                || !policy.shouldRetry(failure)) {
            return Optional.empty();
        }
        long millis = pauses.nextBackOff();
        Duration timeout = policy.getTimeout();
        Duration spent = Duration.ofNanos(System.nanoTime() - started).plusMillis(millis);
        return millis == BackOffExecution.STOP || (!timeout.isZero() && spent.compareTo(timeout) >= 0)
                ? Optional.empty()
                : Optional.of(Duration.ofMillis(millis));
    }
}
