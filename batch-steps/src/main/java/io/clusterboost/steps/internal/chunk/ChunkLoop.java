package io.clusterboost.steps.internal.chunk;

import io.clusterboost.readers.PageLog;
import io.clusterboost.readers.Range;
import io.clusterboost.steps.internal.chunk.ChunkRollback.Reason;
import io.clusterboost.steps.internal.partition.Checkpoint;
import io.clusterboost.steps.internal.partition.Counters;
import io.clusterboost.steps.internal.partition.Partition;
import io.clusterboost.steps.internal.partition.PartitionStore;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One worker's hold on one partition, chunk by chunk. After any exception the hold is in doubt: close the loop and
 * take the partition again.
 *
 * <p>A chunk's transaction begins by moving the checkpoint to where the chunk expects to end. That checks the token
 * before any row is written and locks the partition's row, so a takeover has exactly one session to end.
 */
public final class ChunkLoop<I> implements AutoCloseable {

    private static final Duration WORTH_A_PARTITION = Duration.ofMillis(40);
    private static final Duration KEPT_AT_MOST = Duration.ofSeconds(10);
    private static final long SPLIT_PAUSE_NANOS = Duration.ofMillis(400).toNanos();

    private final PartitionStore store;
    private final ChunkWork<I> work;
    private final CrewSignals crew;
    private final ChunkLimits limits;
    private final ChunkSizer sizer;
    private final PageLog pages;
    private Partition partition;
    private @Nullable RangeReader<I> reader;
    /** The current chunk so far. */
    private Counters chunk = Counters.ZERO;
    /** All committed chunks, with the time that became known only after their checkpoints were written. */
    private Counters total;

    private long nextSplitNanos;

    public ChunkLoop(
            Partition partition, PartitionStore store, ChunkWork<I> work, CrewSignals crew, ChunkLimits limits) {
        this.partition = partition;
        this.store = store;
        this.work = work;
        this.crew = crew;
        this.limits = limits;
        this.sizer = limits.sizerFrom(partition.checkpoint(), crew.rowsPerSecond() > 0);
        this.pages = PageLog.decode(partition.checkpoint().pages());
        this.total = partition.checkpoint().tally();
        this.nextSplitNanos = crew.coarseNanos();
    }

    Partition partition() {
        return partition;
    }

    /** Whether the next chunk can begin. */
    boolean prepare() {
        splitIfWanted();
        Optional<Counters> time = work.prepare(partition.checkpoint().range(), nextRows());
        total = time.map(total::plus).orElse(total);
        return time.isPresent();
    }

    private int nextRows() {
        return Math.min(sizer.rows(crew.rowsPerSecond()), work.mostRows());
    }

    /** Commits the chunk that is prepared, and returns the number of rows that it read. */
    long commitChunk() {
        chunk = Counters.ZERO;
        RangeReader.Slice<I> early = work.readsInTransaction() ? null : read();
        long started = System.nanoTime();
        long readBefore = chunk.readNanos();
        Supplier<Partition> transaction = () -> store.inTransaction(() -> transact(early != null ? early : read()));
        partition = early != null && early.rows() == 0 ? transaction.get() : work.around(transaction);
        if (early == null) {
            dropFetched();
        }
        long working = chunk.readNanos() - readBefore + chunk.processNanos() + chunk.writeNanos();
        chunk = chunk.plus(Counters.ofTime(0, 0, 0, System.nanoTime() - started - working));
        total = totalAfter(chunk);
        sizer.record(chunk);
        return chunk.read();
    }

    private Partition transact(RangeReader.Slice<I> first) {
        Counters expected = Counters.ofRows(first.rows(), first.rows(), 0, first.progress());
        Partition locked =
                advance(partition, first, expected, partition.checkpoint().streamState());
        RangeReader.Slice<I> last = pass(first);
        // Input with no unique key has no position to resume from, so all of it is one transaction.
        while (!last.endsRange() && last.position() == null) {
            if (limits.fenced() && crew.stopping()) {
                throw new ChunkRollback(Reason.STOPPING);
            }
            last = pass(read());
        }
        String streamState = work.streamState();
        boolean asExpected = chunk.read() == first.rows()
                && chunk.written() == first.rows()
                && chunk.totals().isEmpty();
        Partition reached = asExpected && streamState == null && !last.endsRange()
                ? locked
                : advance(locked, last, chunk, streamState);
        if (limits.fenced() && !crew.confirmAlive()) {
            throw new ChunkRollback(Reason.STOPPING);
        }
        return reached;
    }

    private RangeReader.Slice<I> read() {
        long started = System.nanoTime();
        if (reader == null) {
            reader = new RangeReader<>(work.open(partition.checkpoint().range()), pages, limits.maxBytes());
        }
        RangeReader.Slice<I> slice = reader.next(nextRows());
        chunk = chunk.plus(Counters.ofTime(System.nanoTime() - started, 0, 0, 0));
        return slice;
    }

    private RangeReader.Slice<I> pass(RangeReader.Slice<I> slice) {
        // A chunk sized for fast rows may meet slow ones, so it also ends by the clock.
        long deadline = crew.coarseNanos() + sizer.longestNanos();
        boolean timed = !sizer.isFixed();
        BooleanSupplier timeIsUp = () -> crew.stopping() || (timed && crew.coarseNanos() - deadline > 0);
        ChunkWork.Done<I> result = work.pass(slice, timeIsUp);
        Objects.requireNonNull(reader).consumed(result.rows());
        chunk = chunk.plus(result.tally());
        if (result.rows().position() == null) {
            sizer.record(result.tally());
        }
        return result.rows();
    }

    /** Stores the checkpoint that follows from the last committed one and this much work. */
    private Partition advance(
            Partition stored, RangeReader.Slice<I> upTo, Counters done, @Nullable String streamState) {
        Checkpoint committed = partition.checkpoint();
        String position = upTo.position();
        Map<String, Long> rowsByNode = new HashMap<>(committed.rowsByNode());
        rowsByNode.merge(Objects.requireNonNull(partition.owner()).node(), done.read(), Long::sum);
        Checkpoint reached = new Checkpoint(
                position == null
                        ? committed.range()
                        : new Range(position, committed.range().through()),
                totalAfter(done),
                rowsByNode,
                pages.encode(),
                streamState,
                sizer.mostAfter(done.read()));
        return replace(stored, stored.advancedTo(reached, upTo.endsRange()));
    }

    private void splitIfWanted() {
        long keepAtLeast = Math.max(sizer.rowsIn(WORTH_A_PARTITION), limits.fixedRows());
        boolean speedKnown = sizer.rowsIn(WORTH_A_PARTITION) > 0;
        if (!speedKnown
                || partition.isOnProbation()
                || crew.coarseNanos() - nextSplitNanos < 0
                || !crew.splitWanted(partition.number())) {
            return;
        }
        Range range = partition.checkpoint().range();
        Optional<String> middle = work.split(range, keepAtLeast, Math.max(keepAtLeast, sizer.rowsIn(KEPT_AT_MOST)));
        if (middle.isEmpty()) {
            nextSplitNanos = crew.coarseNanos() + SPLIT_PAUSE_NANOS;
            return;
        }
        dropFetched();
        partition = store.inTransaction(() -> {
            Partition kept = replace(partition, partition.shrunkTo(middle.get()));
            if (!store.add(partition.splitOff(store.nextNumber(), middle.get()))) {
                throw new ChunkRollback(Reason.SPLIT_OVERTAKEN);
            }
            return kept;
        });
        crew.wakeIdle();
    }

    private Partition replace(Partition expected, Partition next) {
        if (!store.replace(expected, next)) {
            throw new ChunkRollback(Reason.PARTITION_CHANGED);
        }
        return next;
    }

    private Counters totalAfter(Counters done) {
        return total.plus(done).plus(Counters.ofRows(0, 0, Math.min(1, done.read()), 0));
    }

    boolean holdsConnection() {
        return work.holdsConnection() || (reader != null && reader.holdsConnection());
    }

    void releaseConnection() {
        work.releaseConnection();
        dropFetched();
    }

    /** Closes the cursor; the next chunk opens another at the checkpoint. */
    private void dropFetched() {
        RangeReader<I> open = reader;
        reader = null;
        if (open != null) {
            open.close();
        }
    }

    @Override
    public void close() {
        try (work) {
            dropFetched();
        }
    }
}
