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
import io.clusterboost.steps.internal.event.EventStore;
import io.clusterboost.steps.internal.event.EventWriter;
import io.clusterboost.steps.internal.event.Sending;
import io.clusterboost.steps.internal.loss.LossWatch;
import io.clusterboost.steps.internal.order.GrowthWatch;
import io.clusterboost.steps.internal.order.KeyWatch;
import io.clusterboost.steps.internal.order.OrderGuard;
import io.clusterboost.steps.internal.order.OrderMatters;
import io.clusterboost.steps.internal.order.RefusalWatch;
import io.clusterboost.steps.internal.partition.Counters;
import io.clusterboost.steps.internal.partition.Partition;
import io.clusterboost.steps.internal.partition.RejectCounts;
import io.clusterboost.steps.internal.partition.RouteTally;
import io.clusterboost.steps.internal.partition.RunContext;
import io.clusterboost.steps.internal.reject.HibernateLog;
import io.clusterboost.steps.internal.reject.RejectDescriber;
import io.clusterboost.steps.internal.reject.RejectStore;
import io.clusterboost.steps.internal.stage.ItemKeys;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.HashMap;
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

/** Takes a chunk's rows through the stages to the writer, for one hold on one partition. */
public final class RowFlow<I, O> implements ChunkWork<I> {

    private static final Log log = LogFactory.getLog(RowFlow.class);

    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private final BoundStep<I, O> step;
    private final String settings;
    private final OrderGuard<I, O> order;
    private final KeyWatch keys;
    private final RefusalWatch refusals;
    private final GrowthWatch growth;
    private final String runId;
    private final LossWatch loss;
    private final ChunkRepeats repeats;
    private final UserCode<I, O> code;
    private final ChunkRejects<I, O> rejects;
    private final SingleRowUndo loneRow;
    private final ProcessStage<I, O> processing;
    private final StageRunner runner;
    private final WriteStage<I, O> writing;
    private final ItemKeys itemKeys;
    private final @Nullable EventWriter events;
    private long uncommittedRows;

    public RowFlow(
            OrderGuard<I, O> order,
            StepExecution execution,
            ItemKeys itemKeys,
            Partition partition,
            ChunkRepeats repeats) {
        this.runId = new RunContext(execution).runId().orElseThrow();
        this.step = order.step();
        this.settings = order.settings();
        this.order = order;
        this.keys = order.watch(partition);
        this.refusals = order.watchRefusals(partition);
        this.growth = order.watchGrowth(partition);
        this.loss = new LossWatch(step, runId, order.facts(), partition);
        this.repeats = repeats;
        this.code = UserCode.open(step, execution, runId, partition);
        this.rejects = new ChunkRejects<>(step, new RejectStore(step.target().sql(), runId), partition, code);
        this.loneRow = new SingleRowUndo(step, repeats);
        this.processing = new ProcessStage<>(step, code, rejects, repeats, loneRow);
        this.runner = new StageRunner(step, itemKeys, code, repeats);
        this.writing = new WriteStage<>(step, code, rejects, repeats, refusals);
        this.itemKeys = itemKeys;
        Sending sending = step.definition().sending();
        this.events = sending == null
                ? null
                : new EventWriter(sending, new EventStore(step.target().sql(), runId), partition);
    }

    public StageRunner runner() {
        return runner;
    }

    @Override
    public Done<I> pass(RangeReader.Slice<I> offered, BooleanSupplier timeIsUp) {
        RangeReader.Slice<I> rows = loneRow.firstOf(offered);
        Duration limit = step.definition().lockTimeout();
        return limit == null
                ? passAmidListeners(rows, timeIsUp)
                : new LockTimeout(step.target().sql(), limit).around(() -> passAmidListeners(rows, timeIsUp));
    }

    private Done<I> passAmidListeners(RangeReader.Slice<I> rows, BooleanSupplier timeIsUp) {
        Listeners<I, O> listeners = code.listeners();
        Outputs<O> outputs = new Outputs<>(rows, keys);
        try {
            if (rows.rows() > 0) {
                listeners.beforeChunk(rows.batch().items().subList(rows.from(), rows.to()));
            }
            Done<I> done = processAndWrite(rows, timeIsUp, outputs);
            if (rows.rows() > 0) {
                listeners.afterChunk(outputs.items());
            }
            return done;
        } catch (ChunkRollback | OrderMatters repeated) {
            throw repeated;
        } catch (Exception failure) {
            listeners.chunkFailed(failure, outputs.items());
            throw failure instanceof RuntimeException unchecked ? unchecked : new CheckedFailure(failure);
        }
    }

    private Done<I> processAndWrite(RangeReader.Slice<I> offered, BooleanSupplier timeIsUp, Outputs<O> outputs)
            throws Exception {
        ChunkTotals totals = new ChunkTotals(step.totals(), offered);
        long started = System.nanoTime();
        long cpuBefore = cpuNanos();
        RangeReader.Slice<I> rows = process(offered, timeIsUp, outputs, totals);
        long processed = System.nanoTime();
        Counters stageTimes = stageTimes(processed - started, cpuBefore);
        loss.beforeWriting(outputs.items());
        int refused = growth.around(
                rows,
                outputs.items(),
                outputs.origins(),
                () -> writing.write(rows, outputs, processing.mayHaveWritten()));
        boolean undoneInPart =
                refused > 0 || (processing.rejectedLate() && step.target().fenced());
        if (undoneInPart && processing.mayHaveWritten() && !rows.canResume()) {
            loneRow.undo();
        }
        loneRow.end();
        Map<Integer, Reject.Stage> setAside = rejects.store();
        if (events != null) {
            events.add(
                    outputs.items(),
                    at -> !setAside.containsKey(outputs.origins()[at]),
                    (at, number) -> outputs.keyOf(at, number, Sending.STAGE, itemKeys));
        }
        uncommittedRows += rows.rows();
        return new Done<>(
                rows,
                Counters.ofTime(0, processed - started, System.nanoTime() - processed, 0)
                        .plus(stageTimes)
                        .plus(routes(rows, outputs.items()))
                        .plus(code.recount(
                                Counters.ofRows(rows.rows(), outputs.items().size() - refused, 0, rows.progress())))
                        .plus(Counters.ofRejects(RejectCounts.of(setAside.values())))
                        .plus(Counters.ofTotals(totals.without(setAside.keySet()))));
    }

    private RangeReader.Slice<I> process(
            RangeReader.Slice<I> offered, BooleanSupplier timeIsUp, Outputs<O> outputs, ChunkTotals totals)
            throws Exception {
        loneRow.begin();
        processing.begin(offered);
        try {
            return step.stages().arePlain()
                    ? processPlainly(offered, timeIsUp, outputs, totals)
                    : new StagedChunk<>(step.stages(), runner, processing, code.listeners(), offered)
                            .run(timeIsUp, outputs, totals);
        } finally {
            processing.end();
        }
    }

    /** What most steps need, with nothing allocated for a row. */
    private RangeReader.Slice<I> processPlainly(
            RangeReader.Slice<I> offered, BooleanSupplier timeIsUp, Outputs<O> outputs, ChunkTotals totals)
            throws Exception {
        List<I> items = offered.batch().items();
        boolean tracing = log.isTraceEnabled();
        int index = offered.from();
        while (index < offered.to()) {
            if (tracing) {
                log.trace("Processing " + offered.batch().placeOf(index));
            }
            totals.note(index, items.get(index), true);
            O output = processing.process(offered, index);
            if (output != null) {
                outputs.add(index, output);
                totals.note(index, output, false);
            }
            index++;
            if (timeIsUp.getAsBoolean() && offered.endingAt(index).position() != null) {
                break;
            }
        }
        return offered.endingAt(index);
    }

    private Counters routes(RangeReader.Slice<I> rows, List<O> outputs) {
        return RouteTally.read(rows.batch().route(), rows.rows())
                .plus(RouteTally.written(
                        outputs.isEmpty() ? "" : step.writer().routeOf(runId, outputs), outputs.size()));
    }

    private Counters stageTimes(long elapsed, long cpuBefore) {
        if (!step.transforms()) {
            return Counters.ZERO;
        }
        Map<String, Long> nanos = step.stages().arePlain() ? new HashMap<>() : runner.takeNanos();
        if (cpuBefore >= 0) {
            nanos.put(Counters.WAITING, Math.max(0, elapsed - (cpuNanos() - cpuBefore)));
        }
        return Counters.ofStages(nanos);
    }

    /** Negative where it is not known, or not needed. */
    private long cpuNanos() {
        return step.transforms() && THREADS.isCurrentThreadCpuTimeSupported() ? THREADS.getCurrentThreadCpuTime() : -1;
    }

    @Override
    public Partition around(Supplier<Partition> transaction) {
        Partition reached = step.watch().observe(() -> {
            try {
                return step.rejects().sensitive().isEmpty() ? transaction.get() : HibernateLog.mutedDuring(transaction);
            } catch (RuntimeException failure) {
                if (step.source().traits().isConflict(failure)) {
                    throw new TransientDataAccessResourceException("A row changed after it was read", failure);
                }
                refusals.checkParents(failure);
                // Round the whole transaction, as a deferred constraint quotes its row at the commit.
                throw new RejectDescriber(step.rejects().sensitive(), true).withoutSecrets(failure);
            }
        });
        repeats.committed(uncommittedRows);
        uncommittedRows = 0;
        loss.committed();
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
