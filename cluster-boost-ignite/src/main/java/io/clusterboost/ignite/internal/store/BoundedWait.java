package io.clusterboost.ignite.internal.store;

import io.clusterboost.ignite.RepositoryUnavailableException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.ignite.cluster.ClusterTopologyException;
import org.apache.ignite.lang.IgniteFuture;
import org.apache.ignite.lang.IgniteFutureTimeoutException;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;

/**
 * Waits on behalf of a repository, until its Ignite is replaced and for a minute at most. It counts short waits rather
 * than reading the clock, so a pause of this node uses up none of the minute.
 */
record BoundedWait(String repository, BooleanSupplier running) {

    static final Duration LIMIT = Duration.ofMinutes(1);

    private static final long ANSWER_MILLIS = 200;
    private static final long CONDITION_MILLIS = 10;

    <T extends @Nullable Object> T await(IgniteFuture<T> answer) {
        for (long waited = 0; ; waited += ANSWER_MILLIS) {
            try {
                return answer.get(ANSWER_MILLIS);
            } catch (IgniteFutureTimeoutException late) {
                requireHope(waited);
            }
        }
    }

    /** For what Ignite offers only as a blocking call. */
    <T> T await(Supplier<T> blocking, Executor executor) {
        FutureTask<T> answer = new FutureTask<>(blocking::get);
        executor.execute(answer);
        try {
            for (long waited = 0; ; waited += ANSWER_MILLIS) {
                try {
                    return answer.get(ANSWER_MILLIS, TimeUnit.MILLISECONDS);
                } catch (TimeoutException late) {
                    requireHope(waited);
                }
            }
        } catch (ExecutionException failure) {
            ReflectionUtils.rethrowRuntimeException(Objects.requireNonNull(failure.getCause()));
            throw new IllegalStateException(failure);
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
            throw interrupted();
        } finally {
            answer.cancel(true);
        }
    }

    void until(BooleanSupplier condition) {
        for (long waited = 0; !condition.getAsBoolean(); waited += CONDITION_MILLIS) {
            requireHope(waited);
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(CONDITION_MILLIS));
        }
    }

    void requireRunning() {
        if (!running.getAsBoolean()) {
            throw new ClusterTopologyException("Ignite has stopped on this node");
        }
    }

    private void requireHope(long waitedMillis) {
        requireRunning();
        if (Thread.currentThread().isInterrupted()) {
            throw interrupted();
        }
        if (waitedMillis >= LIMIT.toMillis()) {
            throw new RepositoryUnavailableException(repository, "the nodes did not respond within a minute", null);
        }
    }

    private RuntimeException interrupted() {
        return new RepositoryUnavailableException(repository, "the caller was interrupted", null);
    }
}
