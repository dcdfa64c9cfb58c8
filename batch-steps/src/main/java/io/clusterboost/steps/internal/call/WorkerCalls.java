package io.clusterboost.steps.internal.call;

import io.clusterboost.readers.Range;
import io.clusterboost.steps.internal.chunk.ChunkLimits;
import io.clusterboost.steps.internal.chunk.ChunkWork;
import io.clusterboost.steps.internal.chunk.CrewSignals;
import io.clusterboost.steps.internal.chunk.Lookahead;
import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.flow.RowFlow;
import io.clusterboost.steps.internal.flow.StageRunner;
import io.clusterboost.steps.internal.stage.Stage;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One worker's calls: it decides how far to read ahead, when enough is answered for a chunk, and how to come to an end.
 * Only that worker's thread uses it.
 */
public final class WorkerCalls<I> implements Lookahead {

    private static final long LOOK_NANOS = Duration.ofMillis(20).toNanos();
    private static final long COMMIT_NANOS = Duration.ofMillis(100).toNanos();

    /** After a stop, calls in flight get this long to answer, and their answers this long to commit. */
    private static final long ANSWER_GRACE_NANOS = Duration.ofSeconds(2).toNanos();

    private static final long COMMIT_GRACE_NANOS = Duration.ofSeconds(5).toNanos();

    /** Enough calls are queued to keep the limit busy while the worker writes a chunk. */
    private static final int QUEUED_ROUNDS = 4;

    private static final int FEWEST_QUEUED = 32;

    /** One call may take this many times as long as the others before it holds them up. */
    private static final int ROUNDS_AHEAD = 64;

    private static final int FEWEST_ROWS = 1024;
    private static final int MOST_ROWS = 100_000;
    private static final long MOST_BYTES = 64L << 20;
    private static final int HEAP_SHARE = 8;

    private final BoundStep<I, ?> step;
    private final CrewCalls calls;
    private final CrewSignals crew;
    private final int batchSize;
    private final Window<I> window;
    private final Conveyor<I> conveyor;
    private final AtomicInteger answersToWake = new AtomicInteger();

    private volatile @Nullable Thread sleeper;
    private @Nullable PendingRow<I> failed;
    private @Nullable Long stoppedAt;
    private boolean windingDown;
    private long lastReady = System.nanoTime();
    private long waitedNanos;

    public WorkerCalls(BoundStep<I, ?> step, CrewCalls calls, CrewSignals crew, int workers) {
        this.step = step;
        this.calls = calls;
        this.crew = crew;
        this.batchSize = step.stages().all().stream()
                .mapToInt(stage -> stage instanceof Stage.Remote call ? call.size() : 1)
                .max()
                .orElse(1);
        this.window = new Window<>(
                step.stages().ahead(), Math.min(MOST_BYTES, Runtime.getRuntime().maxMemory() / HEAP_SHARE / workers));
        this.conveyor = new Conveyor<>(step, window, calls, () -> {
            if (answersToWake.decrementAndGet() == 0) {
                LockSupport.unpark(sleeper);
            }
        });
    }

    /** The work for one hold on a partition, which takes its rows from here. */
    public ChunkWork<I> feeding(RowFlow<I, ?> flow, ChunkLimits limits) {
        return new CallingWork<>(step, flow, this, limits.fixedRows());
    }

    @Override
    public void await() throws InterruptedException {
        long started = System.nanoTime();
        sleeper = Thread.currentThread();
        if (answersToWake.get() > 0) {
            LockSupport.parkNanos(LOOK_NANOS);
        }
        waitedNanos += System.nanoTime() - started;
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }

    @Override
    public boolean windDown() {
        if (!windingDown) {
            windingDown = true;
            conveyor.keepOnlyCalled();
        }
        if (crew.stopping() && stoppedAt == null) {
            stoppedAt = System.nanoTime();
        }
        if (hasStoppedFor(COMMIT_GRACE_NANOS)) {
            drop();
        }
        return window.size() > 0;
    }

    @Override
    public void resume() {
        windingDown = false;
    }

    @Override
    public void drop() {
        conveyor.truncate(0);
        window.clear();
        failed = null;
    }

    Window<I> window() {
        return window;
    }

    void moveTo(Range checkpoint) {
        if (!window.moveTo(checkpoint)) {
            drop();
            window.moveTo(checkpoint);
        }
    }

    void add(PendingRow<I> row) {
        conveyor.add(row);
    }

    /** Takes in the answers that have come, and makes the calls that follow from them and from new rows. */
    void advance(StageRunner runner) throws Exception {
        answersToWake.set(Math.max(1, conveyor.callsOut() / QUEUED_ROUNDS));
        conveyor.advance(runner);
        for (PendingRow<I> row : conveyor.takeFailed()) {
            if (!row.dropped) {
                // Nothing after it can commit.
                conveyor.truncate(window.rows().indexOf(row) + 1);
                failed = row;
            }
        }
        if (hasStoppedFor(ANSWER_GRACE_NANOS)) {
            conveyor.truncate(window.answered());
        }
    }

    /** @param fixedRows the size of a chunk if the user has set it, or else 0 */
    int rowsToRead(int fixedRows) {
        // Until the first answer, nothing is known of how large the answers are.
        long enough = conveyor.hasSeenAnswer()
                ? Math.max(FEWEST_QUEUED, (long) QUEUED_ROUNDS * calls.limit())
                : calls.limit();
        long missing = enough - conveyor.callsOut();
        return !mayRead() || missing < enough / QUEUED_ROUNDS
                ? 0
                : (int) Math.min(room(fixedRows), missing * batchSize);
    }

    /** Whether a chunk should begin now. Call when no more rows are to be read for the moment. */
    boolean isReady(int wantedRows, int fixedRows) {
        int answered = committable();
        boolean full = room(fixedRows) == 0;
        if (!mayRead() || (full && answered == 0)) {
            conveyor.flush();
        }
        boolean due = fixedRows == 0 && System.nanoTime() - lastReady >= COMMIT_NANOS;
        boolean noMoreToCome = !mayRead() && window.answered() == window.size();
        boolean ready = answered == 0
                ? window.size() == 0 && window.isReadToEnd()
                : answered >= wantedRows || due || full || noMoreToCome;
        lastReady = ready ? System.nanoTime() : lastReady;
        return ready;
    }

    /** A row that fails the step is a chunk of its own, so that the answers before it are not lost with it. */
    int committable() {
        int answered = window.answered();
        return answered > 1 && window.rows().get(answered - 1).equals(failed) ? answered - 1 : answered;
    }

    boolean mayRead() {
        return !window.isReadToEnd() && !windingDown && (failed == null || failed.dropped);
    }

    /** A stop does not cut a chunk short while there is time to commit all the answers. */
    boolean isTimeUp(BooleanSupplier otherwise) {
        return crew.stopping() ? stoppedAt == null || hasStoppedFor(COMMIT_GRACE_NANOS) : otherwise.getAsBoolean();
    }

    long takeWaitedNanos() {
        long waited = waitedNanos;
        waitedNanos = 0;
        return waited;
    }

    /** There is always room for as many rows as there may be calls, unless the rows have a rate of their own. */
    private long room(int fixedRows) {
        long mostRows = crew.rowsPerSecond() > 0
                ? Math.max(batchSize, (long) Math.ceil(crew.rowsPerSecond()))
                : Math.min(MOST_ROWS, Math.max(FEWEST_ROWS, (long) ROUNDS_AHEAD * calls.limit() * batchSize));
        long fitting = Math.max(window.room(), calls.limit() - window.size());
        return Math.max(0, Math.min(fitting, Math.max(mostRows, 2L * fixedRows) - window.size()));
    }

    private boolean hasStoppedFor(long nanos) {
        return stoppedAt != null && System.nanoTime() - stoppedAt > nanos;
    }
}
