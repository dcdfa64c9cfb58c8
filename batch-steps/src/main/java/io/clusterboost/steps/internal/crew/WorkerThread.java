package io.clusterboost.steps.internal.crew;

import io.clusterboost.jdbc.internal.connections.Backoff;
import io.clusterboost.steps.internal.chunk.CrewState;
import io.clusterboost.steps.internal.chunk.Worker;
import java.time.Duration;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/** Drives one {@link Worker} in real time: it queues for slots, keeps to the rate, and waits out database errors. */
final class WorkerThread {

    private static final Log log = LogFactory.getLog(WorkerThread.class);

    /** A stopping node should not wait long to free a partition that the manager can free as well. */
    private static final Duration LETTING_GO = Duration.ofSeconds(2);

    /** Opening a streamed query again is costly, so it keeps its slot for a while even when others wait. */
    private static final long STREAM_TURN_NANOS = Duration.ofSeconds(2).toNanos();

    private final Worker worker;
    private final CrewState crew;
    private final Slots slots;
    private final Backoff backoff;
    private final boolean fenced;
    private final Runnable onIdle;
    private boolean hasSlot;
    private long slotTaken;
    private boolean idle;

    WorkerThread(Worker worker, CrewState crew, Slots slots, Backoff backoff, boolean fenced, Runnable onIdle) {
        this.worker = worker;
        this.crew = crew;
        this.slots = slots;
        this.backoff = backoff;
        this.fenced = fenced;
        this.onIdle = onIdle;
    }

    /** After a failure the partition stays taken, so that nobody repeats the chunk before the manager knows. */
    void run() throws InterruptedException {
        try {
            while ((!crew.stopping() || worker.ahead().windDown()) && crew.confirmAlive()) {
                moveOrBackOff();
            }
            worker.closeLoop();
            letGo();
        } finally {
            worker.ahead().drop();
            releaseSlot();
            worker.closeLoop();
        }
    }

    private void moveOrBackOff() throws InterruptedException {
        long wakeUps = crew.wakeUpsSeen();
        boolean wanted = isWanted();
        boolean inChunk = wanted && worker.isInChunk();
        try {
            if (wanted) {
                move(inChunk);
            } else {
                standDown(wakeUps);
            }
        } catch (RuntimeException failure) {
            releaseSlot();
            boolean mayHaveWritten = inChunk && !fenced;
            if (mayHaveWritten || !backoff.pauseAfter(failure)) {
                throw failure;
            }
            log.debug("Trying again from the checkpoint", failure);
        }
    }

    /** A worker that is to end or stand down first commits the answers to the calls that it has begun. */
    private boolean isWanted() {
        if (crew.stopping() || worker.number() > crew.workersAllowed()) {
            return worker.ahead().windDown();
        }
        worker.ahead().resume();
        return true;
    }

    /** The limit on partitions was lowered. */
    private void standDown(long wakeUps) throws InterruptedException {
        if (!crew.stopping()) {
            worker.letGo();
            releaseSlot();
            crew.awaitWakeUpAfter(wakeUps);
        }
    }

    private void move(boolean inChunk) throws InterruptedException {
        if (inChunk && !hasSlot) {
            slots.acquire();
            hasSlot = true;
            slotTaken = System.nanoTime();
            if (crew.stopping()) {
                return;
            }
        }
        long wakeUps = crew.wakeUpsSeen();
        long started = System.nanoTime();
        double rate = crew.rowsPerSecond();
        boolean wasIdle = idle;
        idle = false;
        Worker.Move move = worker.move();
        idle = move instanceof Worker.Move.Idle;
        passSlotOn();
        if (move instanceof Worker.Move.Worked worked) {
            if (worked.rows() > 0) {
                backoff.succeeded();
                crew.keepToRate(worked.rows(), started, rate);
            }
        } else if (move instanceof Worker.Move.RolledBack rolledBack) {
            log.debug("Worker %d rolled a chunk back: %s".formatted(worker.number(), rolledBack.reason()));
            crew.pause(rolledBack.pause());
            if (crew.stopping() && rolledBack.reason().needsTime()) {
                worker.ahead().drop();
            }
        } else if (move instanceof Worker.Move.Waiting) {
            worker.ahead().await();
        } else if (move instanceof Worker.Move.Idle) {
            backoff.succeeded();
            // Only once: the manager answers with a request to split, which wakes this worker to look again.
            if (!wasIdle) {
                onIdle.run();
            }
            if (!crew.stopping()) {
                crew.awaitWakeUpAfter(wakeUps);
            }
        } else {
            crew.stop();
        }
    }

    /** A worker without a slot holds no connection, or several jobs together could empty the pool. */
    private void passSlotOn() {
        if (worker.holdsConnection() && slots.isWanted() && System.nanoTime() - slotTaken > STREAM_TURN_NANOS) {
            worker.releaseConnection();
        }
        if (!worker.holdsConnection()) {
            releaseSlot();
        }
    }

    private void releaseSlot() {
        if (hasSlot) {
            hasSlot = false;
            slots.release();
        }
    }

    private void letGo() {
        try {
            Backoff.retry(LETTING_GO, () -> {
                worker.letGo();
                return true;
            });
        } catch (RuntimeException failure) {
            log.debug("The manager will have to free this worker's partition", failure);
        }
    }
}
