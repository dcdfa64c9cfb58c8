package io.clusterboost.contracts;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.readers.Cursor;
import io.clusterboost.readers.Page;
import io.clusterboost.readers.Plan;
import io.clusterboost.readers.Range;
import io.clusterboost.readers.Source;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.util.Assert;
import org.springframework.util.function.ThrowingConsumer;
import org.springframework.util.function.ThrowingSupplier;

/** The suite fails for a source with a typical mistake, in the test that is meant to find it. */
class BrokenSourcesIT {

    private static final int COUNT = 120;

    @SuppressWarnings("ImmutableEnumChecker") // The tests are method references.
    enum Flaw {
        RANGES_OVERLAP(SourceContract::itsRangesHoldEachItemOnceAndInOrder, "the items of"),
        TAKES_A_SHORT_PAGE_FOR_THE_LAST(SourceContract::thePageSizeDoesNotChangeTheItems, "in pages of 1"),
        POSITION_IS_BEFORE_THE_ITEM(SourceContract::itResumesWithTheItemAfterAPosition, "the items of"),
        SPLITS_OUTSIDE_THE_RANGE(SourceContract::thePartsOfASplitRangeHoldItsItems, "the items of"),
        POSITIONS_HOLD_IN_ONE_PROCESS(SourceContract::aStepThatIsKilledReadsEachItemOnce, "should have completed");

        final ThrowingConsumer<SourceContract<?>> test;
        final String message;

        Flaw(ThrowingConsumer<SourceContract<?>> test, String message) {
            this.test = test;
            this.message = message;
        }
    }

    @ParameterizedTest
    @EnumSource
    void theSuiteFinds(Flaw flaw, @TempDir Path folder) throws Exception {
        Files.writeString(folder.resolve("flaw"), flaw.name());
        Suite suite = new Suite();
        suite.openSandboxWithInput(folder);
        try {
            assertThatThrownBy(() -> flaw.test.acceptWithException(suite))
                    .isInstanceOf(AssertionError.class)
                    .hasMessageContaining(flaw.message);
        } finally {
            suite.closeSandbox();
        }
    }

    static class Suite extends SourceContract<Integer> {

        @Override
        protected List<Integer> createInput(Sandbox sandbox) {
            return IntStream.rangeClosed(1, COUNT).boxed().toList();
        }

        @Override
        protected Source<Integer> source(Sandbox sandbox) {
            return new Broken(Flaw.valueOf(
                    ThrowingSupplier.of(() -> Files.readString(sandbox.folder().resolve("flaw")))
                            .get()));
        }
    }

    private record Broken(Flaw flaw) implements Source<Integer> {

        @Override
        public String describe() {
            return "broken";
        }

        @Override
        public Plan plan(int partitions, long fewestRows) {
            List<Range> ranges = flaw == Flaw.RANGES_OVERLAP && partitions > 1
                    ? List.of(new Range(null, "61"), new Range("60", "120"))
                    : new Numbers(COUNT).plan(partitions, 1).ranges();
            return new Plan(process(), ranges, COUNT);
        }

        @Override
        public Optional<String> split(String settings, Range range, long keepAtLeast, long keepAtMost) {
            return Optional.of("3" + (keepAtMost % 7)).filter(middle -> flaw == Flaw.SPLITS_OUTSIDE_THE_RANGE);
        }

        @Override
        public Cursor<Integer> open(String settings, Range range) {
            Assert.state(flaw != Flaw.POSITIONS_HOLD_IN_ONE_PROCESS || settings.equals(process()), "No such session");
            int from = range.after() == null ? 0 : Integer.parseInt(range.after());
            Deque<Integer> left = new ArrayDeque<>(IntStream.rangeClosed(from + 1, Integer.parseInt(range.through()))
                    .boxed()
                    .toList());
            int behind = flaw == Flaw.POSITION_IS_BEFORE_THE_ITEM ? 1 : 0;
            return (maxRows, maxBytes) -> {
                List<Integer> items = Stream.generate(left::remove)
                        .limit(Math.min(maxRows, left.size()))
                        .toList();
                boolean last = left.isEmpty() || (flaw == Flaw.TAKES_A_SHORT_PAGE_FOR_THE_LAST && items.size() < 100);
                return Page.of(describe(), items, index -> String.valueOf(items.get(index) - behind), last);
            };
        }

        private static String process() {
            return String.valueOf(ProcessHandle.current().pid());
        }
    }
}
