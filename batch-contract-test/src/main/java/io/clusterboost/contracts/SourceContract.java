package io.clusterboost.contracts;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.readers.Cursor;
import io.clusterboost.readers.Page;
import io.clusterboost.readers.Plan;
import io.clusterboost.readers.Range;
import io.clusterboost.readers.Source;
import io.clusterboost.steps.ParallelStepBuilder;
import io.clusterboost.writers.Writers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The tests that a {@link Source} must pass. Extend it with a class that has a constructor without arguments, since one
 * test makes the class again in a process that it kills. Items are compared by their {@code toString()}.
 */
public abstract class SourceContract<T> extends Contract {

    private static final long PAGE_BYTES = 8 << 20;
    private static final int RESUMES = 25;

    private record Read(String item, @Nullable String position) {}

    private record Copied(String item) {}

    private List<String> expected = List.of();

    /** Makes the input, and returns its items in the source's order. It needs at least 100, and enough to be divided. */
    protected abstract List<T> createInput(Sandbox sandbox) throws Exception;

    /** Builds the source anew, as each node does. */
    protected abstract Source<T> source(Sandbox sandbox);

    /** Override with false for input that can only be read from start to end, as a compressed file. */
    protected boolean isDivisible() {
        return true;
    }

    @BeforeEach
    protected final void openSandboxWithInput(@TempDir Path folder) throws Exception {
        openSandbox(folder);
        expected = createInput(sandbox()).stream().map(String::valueOf).toList();
        assertThat(expected).as("the items of createInput").hasSizeGreaterThanOrEqualTo(100);
    }

    @Test
    protected void itsRangesHoldEachItemOnceAndInOrder() {
        for (int partitions : List.of(1, 3, 16)) {
            Plan plan = source(sandbox()).plan(partitions, 1);

            assertThat(source(sandbox()).obstacle(plan.settings()))
                    .as("an obstacle to its own plan")
                    .isEmpty();
            assertThat(items(plan, plan.ranges()))
                    .as("the items of %s", plan.ranges())
                    .isEqualTo(expected);
        }
    }

    @Test
    protected void thePageSizeDoesNotChangeTheItems() {
        Plan plan = source(sandbox()).plan(1, 1);
        for (int pageRows : List.of(1, 7, expected.size())) {
            assertThat(plan.ranges().stream()
                            .flatMap(range -> read(plan, range, pageRows).stream())
                            .map(Read::item)
                            .toList())
                    .as("the items in pages of %d", pageRows)
                    .isEqualTo(expected);
        }
    }

    @Test
    protected void itResumesWithTheItemAfterAPosition() {
        Plan plan = source(sandbox()).plan(2, 1);
        int resumed = 0;
        for (Range range : plan.ranges()) {
            List<Read> all = read(plan, range, 7);
            List<Integer> places = IntStream.range(0, all.size())
                    .filter(at -> all.get(at).position() != null)
                    .boxed()
                    .toList();
            for (int turn = 0; turn <= RESUMES && !places.isEmpty(); turn++, resumed++) {
                int at = places.get(turn * (places.size() - 1) / RESUMES);
                Range rest = new Range(all.get(at).position(), range.through());

                assertThat(items(plan, List.of(rest)))
                        .as("the items of %s", rest)
                        .isEqualTo(all.stream().skip(at + 1L).map(Read::item).toList());
            }
        }
        assertThat(resumed).as("positions to resume from").isPositive();
    }

    @Test
    protected void thePartsOfASplitRangeHoldItsItems() {
        Plan plan = source(sandbox()).plan(1, 1);
        List<Range> ranges = plan.ranges();
        for (long keepAtMost : List.of(expected.size() * 1L, 30L, 5L)) {
            ranges = ranges.stream()
                    .flatMap(range -> split(plan, range, keepAtMost))
                    .toList();

            assertThat(items(plan, ranges)).as("the items of %s", ranges).isEqualTo(expected);
        }
        if (isDivisible()) {
            assertThat(Math.max(
                            ranges.size(), source(sandbox()).plan(4, 1).ranges().size()))
                    .as("the ranges that a plan or a split gives")
                    .isGreaterThan(1);
        }
    }

    @Test
    protected void aStepThatIsKilledReadsEachItemOnce() throws Exception {
        sandbox().jdbc().execute("create table contract_copy (item text)");

        startAndKill(String.valueOf(expected.size() / 2));
        assertThat(copied())
                .as("what was committed before the kill")
                .isNotEmpty()
                .hasSizeLessThan(expected.size());
        runner().complete(copying(runner(), sandbox(), () -> {}));

        assertThat(copied()).isEqualTo(expected.stream().sorted().toList());
    }

    @Override
    ParallelStepBuilder doomedStep(Runner node, Sandbox shared, String moment) {
        AtomicInteger left = new AtomicInteger(Integer.parseInt(moment));
        return copying(node, shared, () -> {
                    if (left.decrementAndGet() < 0) {
                        awaitKill();
                    }
                })
                .chunkSize(left.get() / 10);
    }

    private ParallelStepBuilder copying(Runner node, Sandbox shared, Runnable onItem) {
        return node.step()
                .read(source(shared))
                .process(item -> {
                    onItem.run();
                    return new Copied(String.valueOf(item));
                })
                .write(new Writers(shared.dataSource()).table("contract_copy", Copied.class))
                .partitions(3);
    }

    private List<String> copied() {
        return sandbox().jdbc().query("select item from contract_copy", (row, number) -> row.getString(1)).stream()
                .sorted()
                .toList();
    }

    private Stream<Range> split(Plan plan, Range range, long keepAtMost) {
        return source(sandbox())
                .split(plan.settings(), range, 2, keepAtMost)
                .map(middle -> {
                    // The new partition would be the old one again, without end.
                    assertThat(middle).as("the middle of %s", range).isNotEqualTo(range.after());
                    return Stream.of(new Range(range.after(), middle), new Range(middle, range.through()));
                })
                .orElseGet(() -> Stream.of(range));
    }

    private List<String> items(Plan plan, List<Range> ranges) {
        return ranges.stream()
                .flatMap(range -> read(plan, range, 1000).stream())
                .map(Read::item)
                .toList();
    }

    private List<Read> read(Plan plan, Range range, int pageRows) {
        List<Read> all = new ArrayList<>();
        try (Cursor<T> cursor = source(sandbox()).open(plan.settings(), range)) {
            for (boolean last = false; !last; ) {
                Page<T> page = cursor.next(pageRows, PAGE_BYTES);
                last = page.last();
                assertThat(last || !page.items().isEmpty())
                        .as("only the last page of %s may be empty", range)
                        .isTrue();
                for (int index = 0; index < page.items().size(); index++) {
                    all.add(new Read(String.valueOf(page.items().get(index)), page.positionAfter(index)));
                }
                assertThat(all.size()).as("how many items %s gives", range).isLessThanOrEqualTo(expected.size());
            }
        }
        assertThat(all)
                .as("the positions in %s", range)
                .extracting(Read::position)
                .doesNotContain("");
        return all;
    }
}
