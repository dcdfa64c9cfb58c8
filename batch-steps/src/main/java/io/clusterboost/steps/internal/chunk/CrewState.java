package io.clusterboost.steps.internal.chunk;

import io.clusterboost.steps.internal.cluster.Nodes;
import io.clusterboost.steps.spi.Directive;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** The state that a crew's workers share: the last directive, and whether to go on. Thread-safe. */
public final class CrewState implements CrewSignals {

    private static final Duration LEASE_POLL = Duration.ofMillis(50);

    private final Nodes nodes;
    private final String nodeId;
    private final Duration patience;
    private final Set<Integer> splitsWanted = ConcurrentHashMap.newKeySet();
    private volatile Directive directive;
    private volatile boolean stopping;
    private volatile long coarseNanos = System.nanoTime();
    private long wakeUps;

    public CrewState(Directive first, Nodes nodes, Duration patience) {
        this.directive = first;
        this.nodes = nodes;
        this.nodeId = nodes.localId();
        this.patience = patience;
    }

    public synchronized void follow(Directive next) {
        directive = next;
        splitsWanted.addAll(next.split());
        stopping = stopping || next.stop();
        wakeIdle();
    }

    @Override
    public synchronized void wakeIdle() {
        wakeUps++;
        notifyAll();
    }

    public void stop() {
        follow(Directive.STOP);
    }

    public void tick() {
        coarseNanos = System.nanoTime();
    }

    public int workersAllowed() {
        return directive.workers();
    }

    public synchronized long wakeUpsSeen() {
        return wakeUps;
    }

    public synchronized void awaitWakeUpAfter(long seen) throws InterruptedException {
        while (wakeUps == seen) {
            wait();
        }
    }

    /**
     * Sleeps off a chunk. One that was sized for a higher limit is not charged at the lower one, which could take
     * hours.
     */
    public synchronized void keepToRate(long rows, long started, double rateAtStart) throws InterruptedException {
        while (!stopping && rateAtStart > 0 && rowsPerSecond() > 0) {
            long left = started + (long) (rows * 1e9 / Math.max(rateAtStart, rowsPerSecond())) - System.nanoTime();
            if (left <= 0) {
                return;
            }
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
    }

    /** Sleeps for this long, or until told to stop. */
    public void pause(Duration time) throws InterruptedException {
        pauseUntil(System.nanoTime() + time.toNanos());
    }

    /** Sleeps until the given {@link System#nanoTime}, or until told to stop. */
    private synchronized void pauseUntil(long nanoTime) throws InterruptedException {
        while (!stopping && nanoTime - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, nanoTime - System.nanoTime());
        }
    }

    @Override
    public boolean stopping() {
        return stopping;
    }

    @Override
    public boolean splitWanted(int partition) {
        return splitsWanted.remove(partition);
    }

    @Override
    public double rowsPerSecond() {
        return directive.rowsPerSecond();
    }

    @Override
    public long coarseNanos() {
        return coarseNanos;
    }

    @Override
    public boolean confirmAlive() {
        long deadline = System.nanoTime() + patience.toNanos();
        try {
            while (!nodes.leaseHolds() && !stopping && deadline - System.nanoTime() > 0) {
                pauseUntil(System.nanoTime() + LEASE_POLL.toNanos());
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
        boolean alive = nodes.leaseHolds() && nodeId.equals(nodes.localId());
        if (!alive) {
            stop();
        }
        return alive;
    }
}
