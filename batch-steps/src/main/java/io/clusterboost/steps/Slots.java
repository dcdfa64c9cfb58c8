package io.clusterboost.steps;

import io.clusterboost.jdbc.Internal;
import io.clusterboost.jdbc.SetupException;
import java.util.OptionalInt;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * The chunks that this node may work on at once. Workers of all jobs queue for a slot chunk by chunk, first come first
 * served, so jobs share the node evenly. Thread-safe.
 */
@Internal
public final class Slots {

    /** A worker can need two connections at once: its transaction's, and a cursor's or a nested transaction's. */
    private static final int CONNECTIONS_PER_SLOT = 2;

    /** For managers, the job repository and the application. */
    private static final int SPARE_CONNECTIONS = 2;

    private final int count;
    private final Semaphore free;

    Slots(int count) {
        this.count = count;
        this.free = new Semaphore(count, true);
    }

    /** @throws SetupException if that many workers could each hold a connection while waiting for another */
    static int countFor(@Nullable Integer configured, int cores, OptionalInt smallestPool) {
        int pool = smallestPool.orElse(Integer.MAX_VALUE);
        int count = configured != null
                ? configured
                : Math.max(1, Math.min(Math.max(2, cores), (pool - SPARE_CONNECTIONS) / CONNECTIONS_PER_SLOT));
        if (count >= pool) {
            throw new SetupException(
                    "A connection pool of %d is too small for %s: workers could wait for each other for ever."
                            .formatted(pool, count == 1 ? "a parallel step" : count + " slots"),
                    "Raise the pool's maximum size to %d%s."
                            .formatted(
                                    count * CONNECTIONS_PER_SLOT + SPARE_CONNECTIONS,
                                    count == 1 ? "" : ", or lower batch.slots"));
        }
        return count;
    }

    public int count() {
        return count;
    }

    public void acquire() throws InterruptedException {
        free.acquire();
    }

    public void release() {
        free.release();
    }

    boolean isWanted() {
        return free.hasQueuedThreads();
    }
}
