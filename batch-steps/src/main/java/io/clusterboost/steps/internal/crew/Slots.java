package io.clusterboost.steps.internal.crew;

import java.time.Duration;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import javax.sql.DataSource;

/**
 * The chunks that this node may work on at once. Workers of all jobs queue for a slot chunk by chunk, first come first
 * served, so jobs share the node evenly. Thread-safe.
 */
public final class Slots {

    /** A worker can need two connections at once: its transaction's, and a cursor's or a nested transaction's. */
    private static final int CONNECTIONS_PER_SLOT = 2;

    /** For managers, the job repository and the application. */
    private static final int SPARE_CONNECTIONS = 2;

    private static final int SHARED_WORKERS_PER_SLOT = 4;
    private static final int FEWEST_SHARED_WORKERS = 24;

    private static final class Permits extends Semaphore {
        private static final long serialVersionUID = 1L;

        Permits(int count) {
            super(count, true);
        }

        void takeWithoutWaiting() {
            reducePermits(1);
        }
    }

    private final int mostCount;
    private final Distances distances = new Distances();
    private volatile int count;
    private final Permits free;
    private final Set<Thread> holders = ConcurrentHashMap.newKeySet();
    private volatile long lastTaken = System.nanoTime();

    public Slots(int count) {
        this(count, count);
    }

    /** The count grows to {@code mostCount} once a step uses a distant database. */
    public Slots(int count, int mostCount) {
        this.count = count;
        this.mostCount = mostCount;
        this.free = new Permits(count);
    }

    public static int defaultCount(int cores, OptionalInt smallestPool) {
        int pool = smallestPool.orElse(Integer.MAX_VALUE);
        return Math.max(1, Math.min(Math.max(2, cores), (pool - SPARE_CONNECTIONS) / CONNECTIONS_PER_SLOT));
    }

    static int connectionsFor(int slots) {
        return slots * CONNECTIONS_PER_SLOT + SPARE_CONNECTIONS;
    }

    /** Crews share the slots, so among many of them more workers would only be more threads in the queue. */
    int workersForEachOf(int crews, int wanted) {
        int shared = Math.max(FEWEST_SHARED_WORKERS, SHARED_WORKERS_PER_SLOT * count);
        return Math.max(1, Math.min(wanted, shared / Math.max(1, crews)));
    }

    public int count() {
        return count;
    }

    /** A chunk that waits for a distant database leaves its core idle, so more of them may then be under way. */
    public int countFor(Stream<DataSource> used) {

        if (count < mostCount && used.anyMatch(distances::isFar)) {
            grow();
        }
        return count;
    }

    private synchronized void grow() {
        free.release(mostCount - count);
        count = mostCount;
    }

    public void acquire() throws InterruptedException {
        free.acquire();
        lastTaken = System.nanoTime();
        holders.add(Thread.currentThread());
    }

    /** Call on the thread that acquired it. */
    public void release() {
        holders.remove(Thread.currentThread());
        free.release();
    }

    /** Frees this thread's slot until {@link #takeBack}; false if it has none. */
    boolean lend() {
        boolean holds = holders.contains(Thread.currentThread());
        if (holds) {
            release();
        }
        return holds;
    }

    /** Does not wait, as those that have the slots may be waiting for this thread's locks. */
    void takeBack() {
        free.takeWithoutWaiting();
        holders.add(Thread.currentThread());
    }

    /** Whether all slots are taken, and none has changed hands for this long. */
    boolean areStuckFor(Duration time) {
        return free.availablePermits() <= 0 && System.nanoTime() - lastTaken >= time.toNanos();
    }

    boolean isWanted() {
        return free.hasQueuedThreads();
    }
}
