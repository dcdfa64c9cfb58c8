package io.clusterboost.steps.internal.crew;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * Bounds the steps that this node manages at once, and with them its threads and its polling. The others wait in order
 * of arrival, with no workers on any node. Some steps cannot give up a turn, so a queue that stands still is granted one
 * more. Thread-safe.
 */
public final class Turns {

    private static final int FEWEST = 10;
    private static final Duration LENGTH = Duration.ofSeconds(5);
    private static final long LOOK_MILLIS = 200;

    private final Slots slots;
    private final int count;
    private final Duration length;
    /** Oldest first. */
    private final Deque<Turn> held = new ArrayDeque<>();

    /** Those that kept their turn while the queue stood still, and no longer count against it. */
    private final Set<Turn> overstaying = new HashSet<>();

    private final Deque<Turn> waiting = new ArrayDeque<>();
    private long stillSince;

    /** Never fewer than the slots, so that steps with one worker each can fill them. */
    public Turns(Slots slots) {
        this(slots, Math.max(FEWEST, slots.count()), LENGTH);
    }

    Turns(Slots slots, int count, Duration length) {
        this.slots = slots;
        this.count = count;
        this.length = length;
    }

    public int count() {
        return count;
    }

    /**
     * A step's claim on a turn, which it does not hold until {@link Turn#await} says so. A step that a worker has launched
     * on its own thread needs none, and has that worker's slot meanwhile: the two would otherwise wait for each other.
     */
    public Turn newTurn() {
        return new Turn(slots.lend());
    }

    public synchronized int held() {
        return held.size() + overstaying.size();
    }

    public synchronized int waiting() {
        return waiting.size();
    }

    private synchronized void requeue(Turn turn) {
        held.remove(turn);
        overstaying.remove(turn);
        if (waiting.isEmpty()) {
            stillSince = System.nanoTime();
        }
        waiting.add(turn);
        grant();
    }

    private synchronized void remove(Turn turn) {
        held.remove(turn);
        overstaying.remove(turn);
        waiting.remove(turn);
        grant();
    }

    /** In the time of two turns, a step that can hand over has done so. Without a slot, one more would only add threads. */
    private synchronized void grantIfStill() {
        if (!waiting.isEmpty()
                && System.nanoTime() - stillSince >= 2 * length.toNanos()
                && !slots.areStuckFor(length)) {
            overstaying.add(held.remove());
            grant();
        }
    }

    private void grant() {
        while (held.size() < count && !waiting.isEmpty()) {
            Turn next = waiting.remove();
            held.add(next);
            stillSince = System.nanoTime();
            next.granted.release();
        }
    }

    /** For one thread. */
    public final class Turn implements AutoCloseable {

        private final Semaphore granted = new Semaphore(0);
        private final boolean nested;
        private long since;

        private Turn(boolean nested) {
            this.nested = nested;
        }

        /**
         * Goes to the back of the queue, giving up the turn if it has it, and waits for the next.
         *
         * @param giveUp asked a few times a second
         * @return false if it gave up, after which it can only be closed
         */
        public boolean await(BooleanSupplier giveUp) throws InterruptedException {
            if (nested) {
                return true;
            }
            requeue(this);
            while (!granted.tryAcquire(LOOK_MILLIS, TimeUnit.MILLISECONDS)) {
                if (giveUp.getAsBoolean()) {
                    return false;
                }
                grantIfStill();
            }
            since = System.nanoTime();
            return true;
        }

        /** Whether the step has had its time, and another is waiting. */
        public boolean isOver() {
            return !nested && System.nanoTime() - since >= length.toNanos() && waiting() > 0;
        }

        @Override
        public void close() {
            if (nested) {
                slots.takeBack();
            } else {
                remove(this);
            }
        }
    }
}
