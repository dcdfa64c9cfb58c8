package io.clusterboost.steps;

import io.clusterboost.jdbc.Internal;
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
 * of arrival, with no workers on any node. Thread-safe.
 */
@Internal
public final class Turns {

    private static final int FEWEST = 10;
    private static final Duration LENGTH = Duration.ofSeconds(5);
    private static final long LOOK_MILLIS = 200;

    private final int count;
    private final Duration length;
    private final Set<Turn> held = new HashSet<>();
    private final Deque<Turn> waiting = new ArrayDeque<>();

    /** Never fewer than the slots, so that steps with one worker each can fill them. */
    Turns(Slots slots) {
        this(Math.max(FEWEST, slots.count()), LENGTH);
    }

    Turns(int count, Duration length) {
        this.count = count;
        this.length = length;
    }

    public int count() {
        return count;
    }

    /** A step's claim on a turn, which it does not hold until {@link Turn#await} says so. */
    public Turn newTurn() {
        return new Turn();
    }

    synchronized int held() {
        return held.size();
    }

    synchronized int waiting() {
        return waiting.size();
    }

    private synchronized void requeue(Turn turn) {
        held.remove(turn);
        waiting.add(turn);
        grant();
    }

    private synchronized void remove(Turn turn) {
        held.remove(turn);
        waiting.remove(turn);
        grant();
    }

    private void grant() {
        while (held.size() < count && !waiting.isEmpty()) {
            Turn next = waiting.remove();
            held.add(next);
            next.granted.release();
        }
    }

    /** For one thread. */
    public final class Turn implements AutoCloseable {

        private final Semaphore granted = new Semaphore(0);
        private long since;

        private Turn() {}

        /**
         * Goes to the back of the queue, giving up the turn if it has it, and waits for the next.
         *
         * @param giveUp asked a few times a second
         * @return false if it gave up, after which it can only be closed
         */
        public boolean await(BooleanSupplier giveUp) throws InterruptedException {
            requeue(this);
            while (!granted.tryAcquire(LOOK_MILLIS, TimeUnit.MILLISECONDS)) {
                if (giveUp.getAsBoolean()) {
                    return false;
                }
            }
            since = System.nanoTime();
            return true;
        }

        /** Whether the step has had its time, and another is waiting. */
        public boolean isOver() {
            return System.nanoTime() - since >= length.toNanos() && waiting() > 0;
        }

        @Override
        public void close() {
            remove(this);
        }
    }
}
