package io.clusterboost.ignite;

import java.util.Collection;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * A call in progress; it completes with {@link ClusterResults} or a {@link ClusterTaskException}. Ending it early, by
 * {@code cancel} or {@code orTimeout}, interrupts the task on every node.
 */
public final class ClusterFuture<R extends @Nullable Object> extends CompletableFuture<Collection<R>> {

    private final String trackingId;

    public ClusterFuture(String trackingId) {
        this.trackingId = trackingId;
    }

    /** The id under which the call is audited. */
    public String getTrackingId() {
        return trackingId;
    }

    /** Waits for the results, and throws a failure unwrapped. An interrupt cancels the call. */
    public ClusterResults<R> results() {
        try {
            return (ClusterResults<R>) get();
        } catch (ExecutionException failure) {
            throw failure.getCause() instanceof RuntimeException cause
                    ? cause
                    : new CompletionException(failure.getCause());
        } catch (InterruptedException interruption) {
            cancel(true);
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted while waiting for the cluster");
        }
    }
}
