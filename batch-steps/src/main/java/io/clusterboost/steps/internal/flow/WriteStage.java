package io.clusterboost.steps.internal.flow;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.steps.internal.chunk.ChunkRollback;
import io.clusterboost.steps.internal.chunk.RangeReader;
import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.order.RefusalWatch;
import io.clusterboost.steps.internal.reject.RejectPolicy;
import io.clusterboost.steps.internal.reject.Rejection;
import io.clusterboost.writers.BadItemException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Calls the writer, and decides what follows a failure: another try, a search for the bad row, or the step's end. */
final class WriteStage<I, O> {

    private final BoundStep<I, O> step;
    private final UserCode<I, O> code;
    private final ChunkRejects<I, O> rejects;
    private final ChunkRepeats repeats;
    private final RefusalWatch refusals;
    private final SavepointWriter<O> underSavepoints;

    WriteStage(
            BoundStep<I, O> step,
            UserCode<I, O> code,
            ChunkRejects<I, O> rejects,
            ChunkRepeats repeats,
            RefusalWatch refusals) {
        this.step = step;
        this.code = code;
        this.rejects = rejects;
        this.repeats = repeats;
        this.refusals = refusals;
        this.underSavepoints = new SavepointWriter<>(
                code, repeats, step.rejects(), step.target().sql());
    }

    /** Returns how many of the outputs were set aside. */
    int write(RangeReader.Slice<I> rows, Outputs<O> all, boolean processorWrote) throws Exception {
        List<O> outputs = all.items();
        int[] origins = all.origins();
        if (!step.rejects().screens() || !step.target().fenced() || !code.savepointUndoesWrite()) {
            writeWhole(rows, outputs, origins);
            return 0;
        }
        // What the processor left in memory is sent first, where no savepoint would undo it.
        writeWhole(rows, List.of(), origins);
        Map<Integer, Rejection> refused = new TreeMap<>();
        underSavepoints.write(all, (failure, at) -> {
            Rejection rejection = rejection(rows, origins[at], outputs.get(at), failure);
            rejects.add(origins[at], rejection);
            refused.put(origins[at], rejection);
        });
        if (processorWrote && rows.canResume()) {
            repeats.repeatWithout(rows.batch(), refused, step.rejects());
        }
        return refused.isEmpty()
                ? 0
                : (int) Arrays.stream(origins, 0, outputs.size())
                        .filter(refused::containsKey)
                        .count();
    }

    private void writeWhole(RangeReader.Slice<I> rows, List<O> outputs, int[] origins) throws Exception {
        try {
            if (step.target().fenced() || step.definition().retryPolicy() == null) {
                code.write(outputs);
            } else {
                retryInPlace(outputs);
            }
        } catch (ChunkRollback stopping) {
            throw stopping;
        } catch (Exception failure) {
            refusals.checkParents(failure);
            if (step.target().fenced()) {
                repeatChunk(rows, outputs, failure);
            }
            throw explained(failure, rows, origins);
        }
    }

    /** With no fence, a rollback of the chunk would not take back what the writer has done. */
    private void retryInPlace(List<O> outputs) throws Exception {
        RetryAllowance tries = repeats.newTries();
        while (true) {
            // A transactional service that the writer calls may still have joined the chunk's transaction.
            Savepoint before =
                    step.target().buffers() ? null : new Savepoint(step.target().sql());
            try {
                code.write(outputs);
                return;
            } catch (Exception failure) {
                if (!repeats.pauseForRetry(tries, failure)) {
                    throw failure;
                }
                if (before != null) {
                    before.end(true);
                }
            }
        }
    }

    /** Returns if no repeat is left that could help. */
    private void repeatChunk(RangeReader.Slice<I> rows, List<O> outputs, Exception failure) {
        boolean badRow = step.rejects().screens() && step.rejects().blamesRowInWriter(failure) && rows.canResume();
        if (badRow) {
            repeats.repeatInHalves(rows.rows());
        }
        repeats.repeatByPolicy(failure);
        if (badRow && rows.rows() == 1) {
            O output = outputs.isEmpty() ? null : outputs.get(0);
            Rejection rejection = rejection(rows, rows.from(), output, failure);
            repeats.endNextChunkAt(rows, rows.from());
            repeats.repeatWithout(rows.batch(), Map.of(rows.from(), rejection), step.rejects());
        }
    }

    private Rejection rejection(RangeReader.Slice<I> rows, int index, @Nullable O output, Exception failure) {
        refusals.checkParents(failure);
        refusals.checkReject(output, failure);
        return rejects.inWrite(rows.batch(), index, output, failure);
    }

    private Exception explained(Exception failure, RangeReader.Slice<I> rows, int[] origins) {
        RejectPolicy policy = step.rejects();
        if (!step.target().fenced() && policy.limit() > 0 && policy.blamesRowInWriter(failure)) {
            return new IllegalStateException(
                    "The writer refused a row, which only a fenced step can set aside."
                            + " Name the writer's transactionManager(...).",
                    failure);
        }
        return !policy.screens() && failure instanceof BadItemException bad && code.writesItemsAsGiven()
                ? new BadDataException(
                        rows.batch().placeOf(origins[bad.index()]) + ": " + bad.getMessage(), bad.getCause())
                : failure;
    }
}
