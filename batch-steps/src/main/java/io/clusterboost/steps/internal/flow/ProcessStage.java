package io.clusterboost.steps.internal.flow;

import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.readers.BadRow;
import io.clusterboost.readers.Page;
import io.clusterboost.steps.internal.chunk.RangeReader;
import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.reject.Rejection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Calls the processor for a row, and decides what follows a failure: another try, a reject, or the step's end. Whatever a
 * failed call did in the chunk's transaction is undone before the step goes on.
 */
final class ProcessStage<I, O> {

    /** The user's code for one row. */
    @FunctionalInterface
    interface RowWork<I, R> {

        @Nullable
        R on(I input) throws Exception;
    }

    private final BoundStep<I, O> step;
    private final UserCode<I, O> code;
    private final ChunkRejects<I, O> rejects;
    private final ChunkRepeats repeats;
    private final SingleRowUndo loneRow;
    private final boolean outlivesFailures;
    private final RowWork<I, O> processor;

    /** The rows that were set aside after an earlier leg of processors had finished with them. */
    private final Map<Integer, Rejection> lateRejects = new HashMap<>();

    private @Nullable ProcessorConnection connection;
    private boolean ranSql;
    private boolean late;

    ProcessStage(
            BoundStep<I, O> step,
            UserCode<I, O> code,
            ChunkRejects<I, O> rejects,
            ChunkRepeats repeats,
            SingleRowUndo loneRow) {
        this.step = step;
        this.code = code;
        this.rejects = rejects;
        this.repeats = repeats;
        this.loneRow = loneRow;
        this.processor = code::process;
        this.outlivesFailures = step.rejects().screens() || step.definition().retryPolicy() != null;
    }

    /** Input with no key is one long chunk, so it gets its savepoints without being done again first. */
    void begin(RangeReader.Slice<I> rows) {
        late = false;
        lateRejects.clear();
        if ((outlivesFailures || !step.stages().arePlain()) && !step.target().buffers()) {
            connection = new ProcessorConnection(step.target().sql(), repeats.wantsSavepoints() || !rows.canResume());
            if (ranSql && !rows.canResume()) {
                connection.assumeUsed();
            }
        }
    }

    void end() {
        if (connection != null) {
            ranSql = connection.wasUsed();
            connection.close();
            connection = null;
        }
    }

    /** Whether the processor may have written between the last {@link #begin} and {@link #end}. JPA does not tell. */
    boolean mayHaveWritten() {
        return ranSql || (step.target().buffers() && step.transforms());
    }

    /** Whether the processors have so far done anything in this chunk that a repeat would have to do again. */
    boolean leftTraces() {
        return connection == null || connection.wasUsed() || code.processorKeepsState();
    }

    /** From now on a savepoint covers only a part of what was done for a row. */
    void beginLaterLeg() {
        late = true;
    }

    /** Has the chunk done again without the rows that were set aside late, if they may have left traces. */
    void settleLateRejects(RangeReader.Slice<I> rows) {
        if (!lateRejects.isEmpty() && leftTraces() && rows.canResume()) {
            repeats.repeatWithout(rows.batch(), lateRejects, step.rejects());
        }
    }

    boolean rejectedLate() {
        return !lateRejects.isEmpty();
    }

    /** Null if the row is filtered out or set aside. */
    @Nullable
    O process(RangeReader.Slice<I> rows, int index) throws Exception {
        return isKnownBad(rows, index) ? null : attempt(rows, index, processor);
    }

    /** Sets the row aside if it could not be read, or an earlier try of this chunk found it bad. */
    boolean isKnownBad(RangeReader.Slice<I> rows, int index) {
        if (!step.rejects().screens()) {
            return false;
        }
        Page<I> batch = rows.batch();
        BadRow unreadable = batch.items().get(index) == null ? batch.badRows().get(index) : null;
        Rejection known = unreadable == null ? repeats.known(batch, index) : rejects.inRead(batch, index, unreadable);
        if (known != null) {
            rejects.add(index, known);
        }
        return known != null;
    }

    /** For a row that a stage has rejected without touching the transaction. */
    void setAside(RangeReader.Slice<I> rows, int index, Exception reason) throws Exception {
        requireRejects(rows.batch(), index, reason);
        if (!step.rejects().blamesRowInStage(reason)) {
            throw reason;
        }
        add(index, rejects.inProcess(rows.batch(), index, reason));
    }

    /** Null also if the row is set aside. */
    <R> @Nullable R attempt(RangeReader.Slice<I> rows, int index, RowWork<I, R> work) throws Exception {
        Page<I> batch = rows.batch();
        I item = batch.items().get(index);
        RetryAllowance tries = null;
        while (true) {
            if (connection != null) {
                connection.beginRow();
            }
            R output;
            try {
                output = work.on(item);
            } catch (Exception failure) {
                tries = tries == null ? repeats.newTries() : tries;
                if (undo(rows, index, failure) && repeats.pauseForRetry(tries, failure)) {
                    continue;
                }
                reject(rows, index, failure);
                return null;
            }
            keep(batch, index);
            return output;
        }
    }

    private void keep(Page<I> batch, int index) {
        if (connection == null) {
            return;
        }
        if (connection.isRollbackOnly()) {
            throw new IllegalStateException(batch.placeOf(index)
                    + ": a transactional method failed and its exception was caught, so the chunk cannot commit."
                    + " Let the exception pass and name it in rejectOn, or name it in the method's noRollbackFor.");
        }
        connection.keepRow();
    }

    /** Removes the traces of a failed call, if need be with the whole chunk. True if the call may simply be repeated. */
    private boolean undo(RangeReader.Slice<I> rows, int index, Exception failure) {
        boolean mayGoOn =
                step.definition().retryPolicy() != null || step.rejects().blamesRowInStage(failure);
        if (!outlivesFailures || !mayGoOn || SqlErrors.isTransient(failure)) {
            return false;
        }
        if (connection != null && !connection.undoRow()) {
            repeats.repeatWithSavepoints();
        }
        boolean buffers = step.target().buffers();
        if (!step.target().fenced() && !rows.canResume()) {
            // The earlier rows are written for good, so the input cannot start over.
            if (buffers) {
                loneRow.undo();
            }
            // That has undone the row's earlier stages too, which another try would not repeat.
            return !(buffers && late);
        }
        if (code.readsInTransaction()
                || code.processorKeepsState()
                || entitiesAreDoomed()
                || (buffers && (rows.canResume() || late))) {
            repeats.repeatByPolicy(rows, index, failure);
            return false;
        }
        if (buffers) {
            loneRow.undo();
        }
        return true;
    }

    private void reject(RangeReader.Slice<I> rows, int index, Exception failure) throws Exception {
        Page<I> batch = rows.batch();
        requireRejects(batch, index, failure);
        boolean leftTraces = (step.target().buffers() || code.processorKeepsState()) && rows.canResume();
        // A query flushes what earlier items have changed, so the database may be refusing any of them.
        boolean flushed = leftTraces && step.target().fenced() && SqlErrors.isAboutData(failure);
        int suspects = late ? rows.rows() : index - rows.from() + 1;
        if (flushed && suspects > 1) {
            repeats.repeatInHalves(suspects);
            throw failure;
        }
        if (!flushed && !step.rejects().blamesRowInStage(failure)) {
            throw failure;
        }
        Rejection rejection = rejects.inProcess(batch, index, failure);
        if (leftTraces) {
            repeats.endNextChunkAt(rows, index);
            repeats.repeatWithout(batch, Map.of(index, rejection), step.rejects());
            throw failure;
        }
        if (entitiesAreDoomed()) {
            throw new IllegalStateException(rejection.summary()
                    + ". That doomed the JPA transaction, and input with no key cannot be read again without this row."
                    + " Give the source a key, or name the exception in the transactional method's noRollbackFor.");
        }
        add(index, rejection);
    }

    private void requireRejects(Page<I> batch, int index, Exception failure) throws Exception {
        if (!step.rejects().screens()) {
            throw failure instanceof BadDataException bad
                    ? new BadDataException(batch.placeOf(index) + ": " + bad.getMessage(), bad)
                    : failure;
        }
    }

    private void add(int index, Rejection rejection) {
        rejects.add(index, rejection);
        if (late) {
            lateRejects.put(index, rejection);
        }
    }

    private boolean entitiesAreDoomed() {
        return step.target().buffers() && step.target().isDoomed();
    }
}
