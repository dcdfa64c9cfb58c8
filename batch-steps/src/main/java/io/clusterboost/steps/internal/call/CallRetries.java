package io.clusterboost.steps.internal.call;

import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.steps.ParallelStep;
import io.clusterboost.steps.RetryLaterException;
import io.clusterboost.steps.internal.flow.RetryAllowance;
import io.clusterboost.steps.internal.stage.CallFailure;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.core.retry.RetryPolicy;

/**
 * Decides whether a failed call is repeated, and when. One that the service never took is repeated for as long as the
 * service is waited for. One that may have arrived is repeated only under the user's policy. Not thread-safe.
 */
final class CallRetries {

    private static final Log log = LogFactory.getLog(ParallelStep.class);
    private static final long FIRST_PAUSE_MILLIS = 50;
    private static final long LONGEST_PAUSE_MILLIS = 2000;
    private static final long WARNING_NANOS = Duration.ofMinutes(1).toNanos();

    /** The failures of one call so far. */
    static final class History {

        private final RetryAllowance allowance;
        private final long since;
        private long pauseMillis;

        private History(RetryPolicy policy, long now) {
            this.allowance = new RetryAllowance(policy);
            this.since = now;
        }
    }

    private final String stepName;
    private final RetryPolicy policy;
    private final Duration patience;

    private long lastAnswer;
    private long nextWarning;

    CallRetries(String stepName, @Nullable RetryPolicy policy, Duration patience, long now) {
        this.stepName = stepName;
        this.policy = policy == null ? RetryPolicy.withMaxRetries(0) : policy;
        this.patience = patience;
        this.lastAnswer = now;
        this.nextWarning = now;
    }

    void answered(long now) {
        lastAnswer = now;
    }

    /** Empty if the call has ended with this failure. Throws if its service has been waited for in vain. */
    Optional<Duration> pauseAfter(PendingCall call, Throwable failure, long now) {
        if (failure instanceof CallFailure || !(failure instanceof Exception exception)) {
            return Optional.empty();
        }
        History history = call.failures == null ? new History(policy, now) : call.failures;
        call.failures = history;
        Optional<RetryLaterException> outage = Outages.behind(failure);
        return outage.isPresent()
                ? Optional.of(waitOut(outage.get(), failure, history, now))
                : history.allowance.after(exception);
    }

    private Duration waitOut(RetryLaterException outage, Throwable failure, History history, long now) {
        Duration left = patience.minusNanos(Math.min(now - history.since, now - lastAnswer));
        if (outage.pause().compareTo(left) > 0) {
            throw new CallFailure(
                    "the service is not available within batch.service-wait, which is %d s (%s)"
                            .formatted(patience.toSeconds(), outage.getMessage()),
                    // A worker would wait for a database all over again.
                    SqlErrors.isTransient(failure) ? null : failure);
        }
        if (now - nextWarning >= 0) {
            nextWarning = now + WARNING_NANOS;
            log.warn("Step '%s' is waiting up to %d s for a service that it calls: %s"
                    .formatted(stepName, patience.toSeconds(), outage.getMessage()));
        }
        history.pauseMillis = Math.min(LONGEST_PAUSE_MILLIS, Math.max(FIRST_PAUSE_MILLIS, 2 * history.pauseMillis));
        // Jitter keeps the calls from coming back all at once.
        return outage.pause()
                .plusMillis(ThreadLocalRandom.current().nextLong(history.pauseMillis / 2, history.pauseMillis));
    }
}
