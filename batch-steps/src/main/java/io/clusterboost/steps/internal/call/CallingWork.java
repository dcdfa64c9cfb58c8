package io.clusterboost.steps.internal.call;

import io.clusterboost.readers.Cursor;
import io.clusterboost.readers.Page;
import io.clusterboost.readers.PageLog;
import io.clusterboost.readers.Range;
import io.clusterboost.steps.internal.chunk.CheckedFailure;
import io.clusterboost.steps.internal.chunk.ChunkWork;
import io.clusterboost.steps.internal.chunk.RangeReader;
import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.flow.RowFlow;
import io.clusterboost.steps.internal.partition.Counters;
import io.clusterboost.steps.internal.partition.Partition;
import io.clusterboost.steps.internal.stage.Row;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The work of a step that calls, for one hold on one partition. Between chunks it reads rows into the worker's window.
 * The chunk loop then reads from the window, and gets only rows that have their answers.
 */
final class CallingWork<I> implements ChunkWork<I> {

    /** A row may turn into many items, so pages start small. */
    private static final int FIRST_PAGE_ROWS = 16;

    private static final long LONGEST_READING_NANOS = Duration.ofMillis(50).toNanos();
    private static final int PAGES_IN_WINDOW = 8;

    private final BoundStep<I, ?> step;
    private final RowFlow<I, ?> flow;
    private final WorkerCalls<I> calls;
    private final Window<I> window;
    private final int fixedRows;

    private @Nullable Cursor<I> cursor;

    /** What the cursor has yet to give. */
    private @Nullable Range aheadOfCursor;

    private int pageRows = FIRST_PAGE_ROWS;
    private PageLog pages = new PageLog();
    private long readNanos;
    private long processNanos;

    CallingWork(BoundStep<I, ?> step, RowFlow<I, ?> flow, WorkerCalls<I> calls, int fixedRows) {
        this.step = step;
        this.flow = flow;
        this.calls = calls;
        this.window = calls.window();
        this.fixedRows = fixedRows;
    }

    @Override
    public Optional<Counters> prepare(Range range, int rows) {
        calls.moveTo(range);
        long started = System.nanoTime();
        advance();
        for (int wanted = calls.rowsToRead(fixedRows);
                wanted > 0 && System.nanoTime() - started < LONGEST_READING_NANOS;
                wanted = calls.rowsToRead(fixedRows)) {
            read(wanted);
            advance();
        }
        if (!calls.isReady(rows, fixedRows)) {
            return Optional.empty();
        }
        Counters time = Counters.ofTime(readNanos, processNanos, 0, 0)
                .plus(Counters.ofStages(Map.of(Counters.CALLING, calls.takeWaitedNanos())));
        readNanos = 0;
        processNanos = 0;
        return Optional.of(time);
    }

    private void advance() {
        long started = System.nanoTime();
        try {
            calls.advance(flow.runner());
        } catch (RuntimeException unchecked) {
            throw unchecked;
        } catch (Exception checked) {
            throw new CheckedFailure(checked);
        }
        processNanos += System.nanoTime() - started;
    }

    private void read(int wanted) {
        long started = System.nanoTime();
        // A split has taken the end of the range, or rows were dropped.
        if (!window.unread().equals(aheadOfCursor)) {
            releaseConnection();
        }
        if (cursor == null) {
            cursor = flow.open(window.unread());
        }
        int rows = Math.min(wanted, pageRows);
        pageRows = Math.max(pageRows, 2 * rows);
        if (step.source().traits().keepsState()) {
            // A stock reader has a position only after the last item that it gave. A look-up still takes many at once.
            do {
                take(cursor.next(1, window.mostBytes()));
            } while (--rows > 0
                    && !window.isReadToEnd()
                    && window.room() > 0
                    && System.nanoTime() - started < LONGEST_READING_NANOS);
        } else {
            take(cursor.next(rows, window.mostBytes() / PAGES_IN_WINDOW));
        }
        readNanos += System.nanoTime() - started;
    }

    private void take(Page<I> page) {
        pages.addAll(page.pages());
        for (int index = 0; index < page.items().size(); index++) {
            Row row = flow.runner().start(page.items().get(index));
            calls.add(new PendingRow<>(
                    page, index, positionAfter(page, index), step.rejects().screens(), row));
        }
        aheadOfCursor = window.unread();
        if (page.last()) {
            window.readToEnd();
            releaseConnection();
        }
    }

    private String positionAfter(Page<I> page, int index) {
        String position = page.positionAfter(index);
        if (position == null) {
            throw new IllegalStateException(
                    ("Step '%s' cannot go on from the middle of %s, so any failure would repeat all"
                                    + " its calls. Give the source a unique key, and do not change that key or add to the"
                                    + " source in the same step.")
                            .formatted(step.definition().name(), step.source().describe()));
        }
        return position;
    }

    @Override
    public Cursor<I> open(Range range) {
        return new Cursor<>() {
            @Override
            public Page<I> next(int maxRows, long maxBytes) {
                int count = Math.min(maxRows, calls.committable());
                PageLog fetches = pages;
                pages = new PageLog();
                return new WindowPage<>(
                        List.copyOf(window.rows().subList(0, count)),
                        window.isReadToEnd() && count == window.size(),
                        fetches);
            }

            @Override
            public void close() {}
        };
    }

    /** Cuts beyond the window, so that no other worker gets a row that has been called. */
    @Override
    public Optional<String> split(Range range, long keepAtLeast, long keepAtMost) {
        calls.moveTo(range);
        return calls.mayRead() ? flow.split(window.unread(), keepAtLeast, keepAtMost) : Optional.empty();
    }

    @Override
    public Done<I> pass(RangeReader.Slice<I> rows, BooleanSupplier timeIsUp) {
        return flow.pass(rows, () -> calls.isTimeUp(timeIsUp));
    }

    @Override
    public Partition around(Supplier<Partition> transaction) {
        return flow.around(transaction);
    }

    @Override
    public int mostRows() {
        return flow.mostRows();
    }

    @Override
    public @Nullable String streamState() {
        return flow.streamState();
    }

    @Override
    public boolean holdsConnection() {
        return cursor != null && cursor.holdsConnection();
    }

    @Override
    public void releaseConnection() {
        Cursor<I> open = cursor;
        cursor = null;
        if (open != null) {
            open.close();
        }
    }

    @Override
    public void close() {
        try (flow) {
            releaseConnection();
        }
    }
}
