package io.clusterboost.steps.internal.flow;

import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.readers.Page;
import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.definition.Total;
import io.clusterboost.steps.internal.stage.Item;
import io.clusterboost.steps.internal.stage.ItemKeys;
import io.clusterboost.steps.internal.stage.Part;
import io.clusterboost.steps.internal.stage.Row;
import io.clusterboost.steps.internal.stage.Stage;
import io.clusterboost.steps.internal.stage.Stages;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes rows from one stage to the next, and times the stages, for one hold on one partition. Not thread-safe. */
public final class StageRunner {

    private final Stages stages;
    private final List<Total> totals;
    private final ItemKeys keys;
    private final UserCode<?, ?> code;
    private final ChunkRepeats repeats;
    private final List<String> names;
    private final long[] nanos;

    StageRunner(BoundStep<?, ?> step, ItemKeys keys, UserCode<?, ?> code, ChunkRepeats repeats) {
        this.stages = step.stages();
        this.totals = step.totals();
        this.keys = keys;
        this.code = code;
        this.repeats = repeats;
        this.names = IntStream.range(0, stages.size()).mapToObj(stages::nameOf).toList();
        this.nanos = new long[stages.size()];
    }

    /** A row before the first stage. The input is null if it could not be read. */
    public Row start(@Nullable Object input) {
        List<Part> parts = input == null ? List.of() : List.of(new Part(input, ""));
        return reached(0, parts, Collections.<@Nullable Number>nCopies(totals.size(), null), null);
    }

    /** Runs the processors that are next for this row, if any are. */
    Row process(Row start) throws Exception {
        Row row = start;
        while (row.passed() < stages.size() && stages.get(row.passed()) instanceof Stage.Processing stage) {
            int number = row.passed();
            List<Part> outputs = new ArrayList<>(row.parts().size());
            long started = System.nanoTime();
            for (Part part : row.parts()) {
                part.addResult(code.processor(number).process(part.value()), stage.many(), outputs);
            }
            nanos[number] += System.nanoTime() - started;
            row = reached(number + 1, outputs, row.amounts(), row.rejection());
        }
        return row;
    }

    /** As {@link #process}, outside any transaction. A failure that the retry policy does not mend stays with the row. */
    public Row processAhead(Row row) throws Exception {
        RetryAllowance tries = null;
        while (true) {
            try {
                return process(row);
            } catch (Exception failure) {
                if (failure instanceof InterruptedException || SqlErrors.isTransient(failure)) {
                    throw failure;
                }
                tries = tries == null ? repeats.newTries() : tries;
                if (!repeats.pauseForRetry(tries, failure)) {
                    return new Row(stages.afterProcessors(row.passed()), List.of(), row.amounts(), failure);
                }
            }
        }
    }

    /** The row's items, for its next stage to answer. */
    public List<Item> itemsOf(Row row, String position, String place) {
        return itemsOf(row, (stage, path) -> keys.of(stage, position, () -> place, path));
    }

    List<Item> itemsOf(Row row, Page<?> page, int index) {
        return itemsOf(row, (stage, path) -> keys.of(stage, page, index, path));
    }

    private List<Item> itemsOf(Row row, BiFunction<String, String, String> key) {
        String stage = names.get(row.passed());
        return row.parts().stream()
                .map(part -> new Item(part, () -> key.apply(stage, part.path())))
                .toList();
    }

    /** Has a stage that is a {@link Stage.Bulk} answer the items of some rows. */
    public void answer(int number, List<List<Item>> itemsByRow) throws Exception {
        List<Item> items = itemsByRow.stream().flatMap(List::stream).toList();
        if (!items.isEmpty()) {
            long started = System.nanoTime();
            ((Stage.Bulk) stages.get(number)).work().on(items);
            nanos[number] += System.nanoTime() - started;
        }
    }

    /** The row one stage further, once its {@link #itemsOf items} have their answers. */
    public Row answered(Row row, List<Item> items) {
        List<Part> outputs = new ArrayList<>(items.size());
        for (Item item : items) {
            if (item.rejection() != null) {
                return new Row(row.passed() + 1, List.of(), row.amounts(), item.rejection());
            }
            item.addAnswerTo(outputs);
        }
        return reached(row.passed() + 1, outputs, row.amounts(), row.rejection());
    }

    /** The time that the stages have taken since this was last asked. */
    Map<String, Long> takeNanos() {
        Map<String, Long> taken = new HashMap<>();
        for (int number = 0; number < nanos.length; number++) {
            taken.put(names.get(number), nanos[number]);
            nanos[number] = 0;
        }
        return taken;
    }

    /** Adds the items up now, since a later stage may change them. */
    private Row reached(int passed, List<Part> parts, List<@Nullable Number> before, @Nullable Exception rejection) {
        List<@Nullable Number> amounts = before;
        for (int at = 0; at < totals.size(); at++) {
            if (totals.get(at).afterStages() == passed) {
                amounts = new ArrayList<>(amounts);
                amounts.set(at, sum(totals.get(at), parts));
            }
        }
        return new Row(passed, parts, amounts, rejection);
    }

    private static BigDecimal sum(Total total, List<Part> parts) {
        return parts.stream()
                .map(part -> total.amount().apply(part.value()))
                .filter(Objects::nonNull)
                .map(ChunkTotals::exact)
                .reduce(BigDecimal.ZERO, BigDecimal::add);
    }
}
