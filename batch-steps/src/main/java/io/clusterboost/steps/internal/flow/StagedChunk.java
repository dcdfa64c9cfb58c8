package io.clusterboost.steps.internal.flow;

import io.clusterboost.readers.Page;
import io.clusterboost.steps.internal.chunk.RangeReader;
import io.clusterboost.steps.internal.definition.Listeners;
import io.clusterboost.steps.internal.stage.Item;
import io.clusterboost.steps.internal.stage.Row;
import io.clusterboost.steps.internal.stage.Stage;
import io.clusterboost.steps.internal.stage.StagedPage;
import io.clusterboost.steps.internal.stage.Stages;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Takes one chunk's rows through several stages, in its transaction. Processors that follow each other work on one row
 * as if they were one. A stage that sees all items at once ends such a leg for all rows.
 */
final class StagedChunk<I, O> {

    private final Stages stages;
    private final StageRunner runner;
    private final ProcessStage<I, O> processing;
    private final Listeners<I, O> listeners;
    private final int synchronizations =
            TransactionSynchronizationManager.getSynchronizations().size();

    /** Null for a row that is set aside. */
    private final List<@Nullable Row> rows = new ArrayList<>();

    private RangeReader.Slice<I> slice;

    StagedChunk(
            Stages stages,
            StageRunner runner,
            ProcessStage<I, O> processing,
            Listeners<I, O> listeners,
            RangeReader.Slice<I> offered) {
        this.stages = stages;
        this.runner = runner;
        this.processing = processing;
        this.listeners = listeners;
        this.slice = offered;
        Page<I> page = offered.batch();
        for (int index = offered.from(); index < offered.to(); index++) {
            rows.add(
                    page instanceof StagedPage<I> staged
                            ? staged.rowAt(index)
                            : runner.start(page.items().get(index)));
        }
    }

    /** Returns the rows that went through. Only the first leg can end early, as its rows are then begun. */
    RangeReader.Slice<I> run(BooleanSupplier timeIsUp, Outputs<O> outputs, ChunkTotals totals) throws Exception {
        int next = firstLeg(bulkStagesFrom(stages.ahead()), timeIsUp);
        while (next < stages.size()) {
            next = laterLeg(bulkStagesFrom(next));
        }
        processing.settleLateRejects(slice);
        for (int index = slice.from(); index < slice.to(); index++) {
            Row row = rows.get(index - slice.from());
            if (row != null) {
                totals.note(index, row.amounts());
                outputs.addAll(index, row);
            }
        }
        return slice;
    }

    private int bulkStagesFrom(int first) throws Exception {
        int number = first;
        for (; number < stages.size() && stages.get(number) instanceof Stage.Bulk; number++) {
            Map<Integer, List<Item>> asked = new LinkedHashMap<>();
            for (int at = 0; at < slice.rows(); at++) {
                Row row = rows.get(at);
                if (row != null && row.passed() == number) {
                    asked.put(at, runner.itemsOf(row, slice.batch(), slice.from() + at));
                }
            }
            runner.answer(number, List.copyOf(asked.values()));
            asked.forEach((at, items) -> rows.set(at, runner.answered(Objects.requireNonNull(rows.get(at)), items)));
        }
        return number;
    }

    private int firstLeg(int from, BooleanSupplier timeIsUp) throws Exception {
        int end = stages.afterProcessors(from);
        for (int index = slice.from(); index < slice.to(); index++) {
            if (processing.isKnownBad(slice, index)) {
                rows.set(index - slice.from(), null);
            }
            process(index, true, end);
            if (timeIsUp.getAsBoolean() && slice.endingAt(index + 1).position() != null) {
                slice = slice.endingAt(index + 1);
            }
        }
        return end;
    }

    private int laterLeg(int from) throws Exception {
        int end = stages.afterProcessors(from);
        processing.beginLaterLeg();
        for (int index = slice.from(); index < slice.to(); index++) {
            process(index, false, end);
        }
        return end;
    }

    private void process(int index, boolean first, int end) throws Exception {
        Row row = rows.get(index - slice.from());
        if (row == null) {
            return;
        }
        Row further = null;
        Exception rejection = row.rejection();
        if (rejection == null) {
            further = processing.attempt(slice, index, input -> amidListeners(input, row, first, end));
        } else {
            I input = slice.batch().items().get(index);
            if (first) {
                listeners.beforeProcess(input);
            }
            listeners.processFailed(input, rejection);
            processing.setAside(slice, index, rejection);
        }
        rows.set(index - slice.from(), further);
        // An answer is not fetched again for a repeat, so a processor that changes it in place would do that twice.
        if (further != null && slice.batch() instanceof StagedPage<I> kept && rollbackWouldUndoNothing()) {
            kept.keep(index, further);
        }
    }

    @SuppressWarnings("unchecked") // The last stage gives what the writer takes.
    private Row amidListeners(I input, Row row, boolean first, int end) throws Exception {
        if (first) {
            listeners.beforeProcess(input);
        }
        Row further;
        try {
            further = row.passed() < end ? runner.process(row) : row;
        } catch (Exception failure) {
            listeners.processFailed(input, failure);
            throw failure;
        }
        if (end == stages.size()) {
            if (further.parts().isEmpty()) {
                listeners.afterProcess(input, null);
            }
            further.parts().forEach(part -> listeners.afterProcess(input, (O) part.value()));
        }
        return further;
    }

    private boolean rollbackWouldUndoNothing() {
        return !processing.leftTraces()
                && TransactionSynchronizationManager.getSynchronizations().size() == synchronizations;
    }
}
