package io.clusterboost.steps.internal.call;

import io.clusterboost.readers.Range;
import io.clusterboost.steps.internal.stage.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one partition that a worker has read and not committed, in order. Those at its start that have all their
 * answers can commit. It is bounded in bytes, so a call that hangs stops the reading. Not thread-safe.
 */
final class Window<I> {

    /** What keeping a row costs, besides its items. */
    private static final int ROW_BYTES = 400;

    private static final double FORGETTING = 0.98;

    private final int stagesAhead;
    private final long mostBytes;
    private final List<PendingRow<I>> rows = new ArrayList<>();

    private @Nullable Range range;
    private boolean readToEnd;
    private int answered;
    private int unfinished;
    private long bytes;
    private double bytesWhenFinished;

    Window(int stagesAhead, long mostBytes) {
        this.stagesAhead = stagesAhead;
        this.mostBytes = mostBytes;
    }

    /** Forgets the rows before the checkpoint. False if that is not among them, as when a commit was lost. */
    boolean moveTo(Range checkpoint) {
        if (range != null && !Objects.equals(range.after(), checkpoint.after())) {
            int last = 0;
            while (last < answered() && !rows.get(last).position.equals(checkpoint.after())) {
                last++;
            }
            if (last == answered) {
                return false;
            }
            remove(rows.subList(0, last + 1));
            answered -= last + 1;
        }
        range = checkpoint;
        return true;
    }

    /** What is left of the range after the rows that are here. */
    Range unread() {
        Range all = Objects.requireNonNull(range);
        return rows.isEmpty() ? all : new Range(rows.get(rows.size() - 1).position, all.through());
    }

    boolean isReadToEnd() {
        return readToEnd;
    }

    void readToEnd() {
        readToEnd = true;
    }

    int size() {
        return rows.size();
    }

    List<PendingRow<I>> rows() {
        return Collections.unmodifiableList(rows);
    }

    /** How many rows at the start have passed the last call. */
    int answered() {
        while (answered < rows.size() && isFinished(rows.get(answered))) {
            answered++;
        }
        return answered;
    }

    boolean isFinished(PendingRow<I> row) {
        return row.row.passed() >= stagesAhead;
    }

    void add(PendingRow<I> row) {
        row.inputBytes = ROW_BYTES + HeapSize.of(row.input) + HeapSize.of(row.asWritten);
        row.bytes = row.inputBytes;
        bytes += row.bytes;
        unfinished++;
        rows.add(row);
    }

    void advance(PendingRow<I> row, Row further) {
        row.row = further;
        bytes -= row.bytes;
        row.bytes = row.inputBytes
                + further.parts().stream()
                        .mapToLong(part -> HeapSize.of(part.value()))
                        .sum();
        bytes += row.bytes;
        if (isFinished(row)) {
            unfinished--;
            bytesWhenFinished = bytesWhenFinished == 0
                    ? (double) row.bytes
                    : FORGETTING * bytesWhenFinished + (1 - FORGETTING) * (double) row.bytes;
        }
    }

    /** How many more rows fit, if they and the unanswered ones grow as the last ones have. */
    long room() {
        double perRow = Math.max(bytesWhenFinished, rows.isEmpty() ? ROW_BYTES : (double) bytes / rows.size());
        return (long) (((double) (mostBytes - bytes) - unfinished * bytesWhenFinished) / perRow);
    }

    long mostBytes() {
        return mostBytes;
    }

    /** Keeps only this many rows, and leaves the others to be read again. */
    void truncate(int size) {
        if (size < rows.size()) {
            remove(rows.subList(size, rows.size()));
            answered = Math.min(answered, size);
            readToEnd = false;
        }
    }

    void clear() {
        truncate(0);
        range = null;
        readToEnd = false;
    }

    private void remove(List<PendingRow<I>> leaving) {
        for (PendingRow<I> row : leaving) {
            row.dropped = true;
            bytes -= row.bytes;
            unfinished -= isFinished(row) ? 0 : 1;
        }
        leaving.clear();
    }
}
