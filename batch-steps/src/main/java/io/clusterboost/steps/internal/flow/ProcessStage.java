package io.clusterboost.steps.internal.flow;

import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.readers.BadRow;
import io.clusterboost.readers.Page;
import io.clusterboost.steps.internal.chunk.RangeReader;
import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.reject.Rejection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Calls the processor for a row, and decides what follows a failure: another try, a reject, or the step's end. Whatever a
 * failed call did in the chunk's transaction is undone before the step goes on.
 */
final class ProcessStage<I, O> {

    private final BoundStep<I, O> step;
    private final UserCode<I, O> code;
    private final ChunkRejects<I, O> rejects;
    private final ChunkRepeats repeats;
    private final SingleRowUndo loneRow;
    private final boolean outlivesFailures;
    private @Nullable ProcessorConnection connection;
    private boolean ranSql;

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
        this.outlivesFailures = step.rejects().screens() || step.definition().retryPolicy() != null;
    }

    /** Input with no key is one long chunk, so it gets its savepoints without being done again first. */
    void begin(RangeReader.Slice<I> rows) {
        if (outlivesFailures && !step.target().buffers()) {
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
        return ranSql || (step.target().buffers() && step.processor() != null);
    }

    /** Null if the row is filtered out or set aside. */
    @Nullable
    O process(RangeReader.Slice<I> rows, int index) throws Exception {
        Page<I> batch = rows.batch();
        I item = batch.items().get(index);
        if (step.rejects().screens()) {
            BadRow unreadable = item == null ? batch.badRows().get(index) : null;
            Rejection known =
                    unreadable == null ? repeats.known(batch, index) : rejects.inRead(batch, index, unreadable);
            if (known != null) {
                rejects.add(index, known);
                return null;
            }
        }
        RetryAllowance tries = null;
        while (true) {
            if (connection != null) {
                connection.beginRow();
            }
            O output;
            try {
                output = code.process(item);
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
                step.definition().retryPolicy() != null || step.rejects().blamesRowInProcessor(failure);
        if (!outlivesFailures || !mayGoOn || SqlErrors.isTransient(failure)) {
            return false;
        }
        if (connection != null && !connection.undoRow()) {
            repeats.repeatWithSavepoints();
        }
        if (!step.target().fenced() && !rows.canResume()) {
            // The earlier rows are written for good, so the input cannot start over.
            return true;
        }
        boolean buffers = step.target().buffers();
        if (code.readsInTransaction()
                || code.processorKeepsState()
                || entitiesAreDoomed()
                || (buffers && rows.canResume())) {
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
        if (!step.rejects().screens()) {
            throw failure instanceof BadDataException bad
                    ? new BadDataException(batch.placeOf(index) + ": " + bad.getMessage(), bad)
                    : failure;
        }
        boolean leftTraces = (step.target().buffers() || code.processorKeepsState()) && rows.canResume();
        // A query flushes what earlier items have changed, so the database may be refusing any of them.
        boolean flushed = leftTraces && step.target().fenced() && SqlErrors.isAboutData(failure);
        if (flushed && index > rows.from()) {
            repeats.repeatInHalves(index - rows.from() + 1);
            throw failure;
        }
        if (!flushed && !step.rejects().blamesRowInProcessor(failure)) {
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
        rejects.add(index, rejection);
    }

    private boolean entitiesAreDoomed() {
        return step.target().buffers() && step.target().isDoomed();
    }
}
