package io.clusterboost.ignite.internal.members;

import io.clusterboost.jdbc.internal.threads.Loop;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Notices that this JVM stood still for long enough to be dropped by the other nodes. */
public final class PauseWatch implements AutoCloseable {

    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(Loop.daemons("cluster-pause-watch"));
    private final Duration failureTimeout;
    private final long limit;
    private final List<Runnable> settleListeners = new CopyOnWriteArrayList<>();
    private volatile long lastTick = System.nanoTime();
    private volatile long lastWoke;
    private volatile long settled;

    public PauseWatch(Duration failureTimeout) {
        // The others count from their last message that got through, which was a little before the pause.
        limit = failureTimeout.toNanos() * 2 / 3;
        this.failureTimeout = failureTimeout;
        var unused = timer.scheduleWithFixedDelay(this::tick, 0, limit / 10, TimeUnit.NANOSECONDS);
    }

    /** In milliseconds since the epoch; 0 if there was no pause. */
    public long lastWoke() {
        return lastWoke;
    }

    /** Until the others' verdict has had time to reach this node, what it believes about the cluster is stale. */
    public boolean hasJustWoken() {
        return System.nanoTime() - lastTick > limit
                || System.currentTimeMillis() - lastWoke < failureTimeout.toMillis();
    }

    /** Whether this node has woken, and does not know yet if the others have dropped it meanwhile. */
    public boolean isInDoubt() {
        return System.nanoTime() - lastTick > limit || lastWoke != settled;
    }

    /** Ends the doubt that came from the pause which ended at this time. */
    public void settle(long woke) {
        settled = woke;
        settleListeners.forEach(Runnable::run);
    }

    /** A further pause may have begun a new doubt by the time that the listener runs. */
    public void onSettle(Runnable listener) {
        settleListeners.add(listener);
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }

    private void tick() {
        long now = System.nanoTime();
        if (now - lastTick > limit) {
            lastWoke = System.currentTimeMillis();
        }
        lastTick = now;
    }
}
