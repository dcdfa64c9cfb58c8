package io.clusterboost.steps.internal.flow;

import io.clusterboost.readers.Cursor;
import io.clusterboost.readers.Range;
import io.clusterboost.steps.Reject;
import io.clusterboost.steps.internal.chunk.CheckedFailure;
import io.clusterboost.steps.internal.chunk.ChunkRollback;
import io.clusterboost.steps.internal.chunk.ChunkWork;
import io.clusterboost.steps.internal.chunk.RangeReader;
import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.definition.Listeners;
import io.clusterboost.steps.internal.definition.LiveSource;
import io.clusterboost.steps.internal.order.GrowthWatch;
import io.clusterboost.steps.internal.order.KeyWatch;
import io.clusterboost.steps.internal.order.OrderGuard;
import io.clusterboost.steps.internal.order.OrderMatters;
import io.clusterboost.steps.internal.order.RefusalWatch;
import io.clusterboost.steps.internal.partition.Counters;
import io.clusterboost.steps.internal.partition.Partition;
import io.clusterboost.steps.internal.partition.RejectCounts;
import io.clusterboost.steps.internal.partition.RunContext;
import io.clusterboost.steps.internal.reject.HibernateLog;
import io.clusterboost.steps.internal.reject.RejectDescriber;
import io.clusterboost.steps.internal.reject.RejectStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.dao.TransientDataAccessResourceException;

/** Takes a chunk's rows through the processor to the writer, for one hold on one partition. */
public final class RowFlow<I, O> implements ChunkWork<I> {

    private static final Log log = LogFactory.getLog(RowFlow.class);

    private final BoundStep<I, O> step;
    private final String settings;
    private final OrderGuard<I, O> order;
    private final KeyWatch keys;
    private final RefusalWatch refusals;
    private final GrowthWatch growth;
    private final ChunkRepeats repeats;
    private final UserCode<I, O> code;
    private final ChunkRejects<I, O> rejects;
    private final SingleRowUndo loneRow;
    private final ProcessStage<I, O> processing;
    private final WriteStage<I, O> writing;
    private long uncommittedRows;

    public RowFlow(OrderGuard<I, O> order, StepExecution execution, Partition partition, ChunkRepeats repeats) {
        String runId = new RunContext(execution).runId().orElseThrow();
        this.step = order.step();
        this.settings = order.settings();
        this.order = order;
        this.keys = order.watch(partition);
        this.refusals = order.watchRefusals(partition);
        this.growth = order.watchGrowth(partition);
        this.repeats = repeats;
        this.code = UserCode.open(step, execution, runId, partition);
        this.rejects =
                new ChunkRejects<>(step.rejects(), new RejectStore(step.target().sql(), runId), partition, code);
        this.loneRow = new SingleRowUndo(step.target(), repeats);
        this.processing = new ProcessStage<>(step, code, rejects, repeats, loneRow);
        this.writing = new WriteStage<>(step, code, rejects, repeats, refusals);
    }

    @Override
    public Done<I> pass(RangeReader.Slice<I> rows, BooleanSupplier timeIsUp) {
        Duration limit = step.definition().lockTimeout();
        return limit == null
                ? passAmidListeners(rows, timeIsUp)
                : new LockTimeout(step.target().sql(), limit).around(() -> passAmidListeners(rows, timeIsUp));
    }

    private Done<I> passAmidListeners(RangeReader.Slice<I> rows, BooleanSupplier timeIsUp) {
        Listeners<I, O> listeners = code.listeners();
        List<O> outputs = new ArrayList<>(rows.rows());
        try {
            if (rows.rows() > 0) {
                listeners.beforeChunk(rows.batch().items().subList(rows.from(), rows.to()));
            }
            Done<I> done = processAndWrite(rows, timeIsUp, outputs);
            if (rows.rows() > 0) {
                listeners.afterChunk(outputs);
            }
            return done;
        } catch (ChunkRollback | OrderMatters repeated) {
            throw repeated;
        } catch (Exception failure) {
            listeners.chunkFailed(failure, outputs);
            throw failure instanceof RuntimeException unchecked ? unchecked : new CheckedFailure(failure);
        }
    }

    private Done<I> processAndWrite(RangeReader.Slice<I> offered, BooleanSupplier timeIsUp, List<O> outputs)
            throws Exception {
        ChunkTotals totals = new ChunkTotals(step.totals(), offered);
        List<I> items = offered.batch().items();
        // For each output, the index of its item in the batch.
        int[] origins = new int[offered.rows()];
        boolean tracing = log.isTraceEnabled();
        long started = System.nanoTime();
        int index = offered.from();
        loneRow.begin();
        processing.begin(offered);
        try {
            while (index < offered.to()) {
                if (tracing) {
                    log.trace("Processing " + offered.batch().placeOf(index));
                }
                totals.note(index, items.get(index), true);
                O output = processing.process(offered, index);
                if (output != null) {
                    keys.check(offered.batch(), index, output);
                    totals.note(index, output, false);
                    origins[outputs.size()] = index;
                    outputs.add(output);
                }
                index++;
                if (timeIsUp.getAsBoolean() && offered.endingAt(index).position() != null) {
                    break;
                }
            }
        } finally {
            processing.end();
        }
        long processed = System.nanoTime();
        RangeReader.Slice<I> rows = offered.endingAt(index);
        int refused = growth.around(
                rows, outputs, origins, () -> writing.write(rows, outputs, origins, processing.mayHaveWritten()));
        if (refused > 0 && processing.mayHaveWritten() && !rows.canResume()) {
            loneRow.undo();
        }
        loneRow.end();
        Map<Integer, Reject.Stage> setAside = rejects.store();
        uncommittedRows += rows.rows();
        return new Done<>(
                rows,
                Counters.ofTime(0, processed - started, System.nanoTime() - processed, 0)
                        .plus(code.recount(Counters.ofRows(rows.rows(), outputs.size() - refused, 0, rows.progress())))
                        .plus(Counters.ofRejects(RejectCounts.of(setAside.values())))
                        .plus(Counters.ofTotals(totals.without(setAside.keySet()))));
    }

    @Override
    public Partition around(Supplier<Partition> transaction) {
        Partition reached = step.watch().observe(() -> {
            try {
                return step.rejects().sensitive().isEmpty() ? transaction.get() : HibernateLog.mutedDuring(transaction);
            } catch (RuntimeException failure) {
                if (step.source() instanceof LiveSource live && live.isConflict(failure)) {
                    throw new TransientDataAccessResourceException("A row changed after it was read", failure);
                }
                refusals.checkParents(failure);
                // Round the whole transaction, as a deferred constraint quotes its row at the commit.
                throw new RejectDescriber(step.rejects().sensitive(), true).withoutSecrets(failure);
            }
        });
        repeats.committed(uncommittedRows);
        uncommittedRows = 0;
        return reached;
    }

    @Override
    public Cursor<I> open(Range range) {
        return keys.watching(
                step.rejects().screens()
                        ? order.source().openKeepingBadRows(settings, range)
                        : order.source().open(settings, range));
    }

    @Override
    public Optional<String> split(Range range, long keepAtLeast, long keepAtMost) {
        return order.allowsAnyOrder()
                ? step.source().split(settings, range, keepAtLeast, keepAtMost)
                : Optional.empty();
    }

    @Override
    public boolean readsInTransaction() {
        return code.readsInTransaction();
    }

    @Override
    public int mostRows() {
        return repeats.mostRows();
    }

    @Override
    public @Nullable String streamState() {
        return code.streamState();
    }

    @Override
    public void close() {
        code.close();
    }
}
