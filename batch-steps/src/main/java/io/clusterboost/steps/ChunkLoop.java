package io.clusterboost.steps;

import io.clusterboost.readers.PageLog;
import io.clusterboost.readers.Range;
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
final class ChunkLoop<I, O> implements AutoCloseable {

    /** Rolls the transaction back: this worker lost a race, or must let go. */
    static final class Interrupted extends RuntimeException {

        private static final long serialVersionUID = 1L;

        Interrupted() {
            super(null, null, false, false);
        }
    }

    private static final Duration WORTH_A_PARTITION = Duration.ofMillis(40);
    private static final Duration KEPT_AT_MOST = Duration.ofSeconds(10);
    private static final long SPLIT_PAUSE_NANOS = Duration.ofMillis(400).toNanos();

    private final PartitionStore store;
    private final Parts<I, O> parts;
    private final Orders orders;
    private final ChunkLimits limits;
    private final ChunkSizer sizer;
    private final PageLog pages;
    private Partition partition;
    private @Nullable Feed<I> feed;
    /** The current chunk so far. */
    private Tally chunk = Tally.ZERO;
    /** All committed chunks, with the time that became known only after their checkpoints were written. */
    private Tally total;

    private long nextSplitNanos;

    ChunkLoop(Partition partition, PartitionStore store, Parts<I, O> parts, Orders orders, ChunkLimits limits) {
        this.partition = partition;
        this.store = store;
        this.parts = parts;
        this.orders = orders;
        this.limits = limits;
        this.sizer = limits.sizerFrom(partition.checkpoint());
        this.pages = PageLog.decode(partition.checkpoint().pages());
        this.total = partition.checkpoint().tally();
        this.nextSplitNanos = orders.coarseNanos();
    }

    Partition partition() {
        return partition;
    }

    /** Commits one chunk, and returns the number of rows that it read. */
    long commitChunk() {
        splitIfWanted();
        chunk = Tally.ZERO;
        Feed.Run<I> early = parts.readsInTransaction() ? null : read();
        long started = System.nanoTime();
        long readBefore = chunk.readNanos();
        Supplier<Partition> transaction = () -> store.inTransaction(() -> transact(early != null ? early : read()));
        partition = early != null && early.rows() == 0 ? transaction.get() : parts.observe(transaction);
        if (early == null) {
            dropFetched();
        }
        long working = chunk.readNanos() - readBefore + chunk.processNanos() + chunk.writeNanos();
        chunk = chunk.plus(Tally.ofTime(0, 0, 0, System.nanoTime() - started - working));
        total = totalAfter(chunk);
        sizer.record(chunk);
        return chunk.read();
    }

    private Partition transact(Feed.Run<I> first) {
        Tally expected = Tally.ofRows(first.rows(), first.rows(), 0, first.progress());
        Partition locked =
                advance(partition, first, expected, partition.checkpoint().streamState());
        Feed.Run<I> last = pass(first);
        // Input with no unique key has no position to resume from, so all of it is one transaction.
        while (!last.endsRange() && last.position() == null) {
            if (limits.fenced() && orders.stopping()) {
                throw new Interrupted();
            }
            last = pass(read());
        }
        String streamState = parts.streamState();
        boolean asExpected = chunk.read() == first.rows()
                && chunk.written() == first.rows()
                && chunk.totals().isEmpty();
        Partition reached = asExpected && streamState == null && !last.endsRange()
                ? locked
                : advance(locked, last, chunk, streamState);
        if (limits.fenced() && !orders.confirmAlive()) {
            throw new Interrupted();
        }
        return reached;
    }

    private Feed.Run<I> read() {
        long started = System.nanoTime();
        if (feed == null) {
            feed = new Feed<>(parts.open(partition.checkpoint().range()), pages, limits.maxBytes());
        }
        Feed.Run<I> run = feed.next(
                Math.min(sizer.rows(orders.rowsPerSecond()), parts.screen().mostRows()));
        chunk = chunk.plus(Tally.ofTime(System.nanoTime() - started, 0, 0, 0));
        return run;
    }

    private Feed.Run<I> pass(Feed.Run<I> run) {
        // A chunk sized for fast rows may meet slow ones, so it also ends by the clock.
        long deadline = orders.coarseNanos() + sizer.longestNanos();
        boolean timed = !sizer.isFixed();
        BooleanSupplier timeIsUp = () -> orders.stopping() || (timed && orders.coarseNanos() - deadline > 0);
        ItemFlow.Result<I> result = parts.impatiently(() -> ItemFlow.pass(run, parts, timeIsUp));
        Objects.requireNonNull(feed).consumed(result.run());
        chunk = chunk.plus(result.tally());
        if (result.run().position() == null) {
            sizer.record(result.tally());
        }
        return result.run();
    }

    /** Stores the checkpoint that follows from the last committed one and this much work. */
    private Partition advance(Partition stored, Feed.Run<I> upTo, Tally work, @Nullable String streamState) {
        Checkpoint committed = partition.checkpoint();
        String position = upTo.position();
        Map<String, Long> rowsByNode = new HashMap<>(committed.rowsByNode());
        rowsByNode.merge(Objects.requireNonNull(partition.owner()).node(), work.read(), Long::sum);
        Checkpoint reached = new Checkpoint(
                position == null
                        ? committed.range()
                        : new Range(position, committed.range().through()),
                totalAfter(work),
                rowsByNode,
                pages.encode(),
                streamState,
                sizer.mostAfter(work.read()));
        return replace(stored, stored.advancedTo(reached, upTo.endsRange()));
    }

    private void splitIfWanted() {
        long keepAtLeast = Math.max(sizer.rowsIn(WORTH_A_PARTITION), limits.fixedRows());
        boolean speedKnown = sizer.rowsIn(WORTH_A_PARTITION) > 0;
        if (!speedKnown
                || partition.isOnProbation()
                || orders.coarseNanos() - nextSplitNanos < 0
                || !orders.splitWanted(partition.number())) {
            return;
        }
        Range range = partition.checkpoint().range();
        Optional<String> middle = parts.split(range, keepAtLeast, Math.max(keepAtLeast, sizer.rowsIn(KEPT_AT_MOST)));
        if (middle.isEmpty()) {
            nextSplitNanos = orders.coarseNanos() + SPLIT_PAUSE_NANOS;
            return;
        }
        dropFetched();
        partition = store.inTransaction(() -> {
            Partition kept = replace(partition, partition.shrunkTo(middle.get()));

            if (!store.add(partition.splitOff(store.nextNumber(), middle.get()))) {
                throw new Interrupted();
            }
            return kept;
        });
    }

    private Partition replace(Partition expected, Partition next) {
        if (!store.replace(expected, next)) {
            throw new Interrupted();
        }
        return next;
    }

    private Tally totalAfter(Tally work) {
        return total.plus(work).plus(Tally.ofRows(0, 0, Math.min(1, work.read()), 0));
    }

    boolean holdsConnection() {
        return feed != null && feed.holdsConnection();
    }

    /** Closes the cursor; the next chunk opens another at the checkpoint. */
    void dropFetched() {
        Feed<I> open = feed;
        feed = null;
        if (open != null) {
            open.close();
        }
    }

    @Override
    public void close() {
        try (parts) {
            dropFetched();
        }
    }
}
