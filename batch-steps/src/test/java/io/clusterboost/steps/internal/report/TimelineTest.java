package io.clusterboost.steps.internal.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.clusterboost.readers.Range;
import io.clusterboost.steps.StepRun;
import io.clusterboost.steps.StepRun.Began;
import io.clusterboost.steps.StepRun.Ended;
import io.clusterboost.steps.StepRun.Span;
import io.clusterboost.steps.internal.partition.Checkpoint;
import io.clusterboost.steps.internal.partition.Counters;
import io.clusterboost.steps.internal.partition.Partition;
import io.clusterboost.steps.internal.partition.WorkerId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.springframework.batch.infrastructure.item.ExecutionContext;

class TimelineTest {

    private final Partition planned = Partition.planned(1, 1, Range.ALL);

    private static Partition after(Partition held, Map<String, Long> rowsByNode, boolean done) {
        return held.advancedTo(
                new Checkpoint(held.checkpoint().range(), Counters.ZERO, rowsByNode, null, null, 1), done);
    }

    @Test
    void aTakeoverAndALostManagerEachEndASpan() {
        Timeline timeline = new Timeline(1, List.of());
        Partition onA = after(planned.takenBy(new WorkerId("a", 1, "A")), Map.of("A", 5L), false);
        timeline.observe(List.of(onA), 10);
        timeline.observe(List.of(onA), 20);
        timeline.lost(1);
        Partition onB = after(onA.orphaned(1).takenBy(new WorkerId("b", 1, "B b")), Map.of("A", 5L, "B b", 2L), false);
        timeline.observe(List.of(onB), 30);
        RunRecord record = new RunRecord(new ExecutionContext());
        record.put(timeline);

        Timeline resumed = new Timeline(2, record.spans());
        Partition onC = onB.orphaned(2).takenBy(new WorkerId("c", 1, "A"));
        resumed.observe(List.of(onC), 50);
        resumed.observe(List.of(after(onC, Map.of("A", 9L, "B b", 2L), true)), 60);

        assertThat(resumed.spans())
                .extracting(Span::node, Span::start, Span::end, Span::rows, Span::began, Span::ended)
                .containsExactly(
                        tuple("A", 10L, 20L, 5L, Began.FIRST, Ended.LOST),
                        tuple("B b", 30L, 30L, 2L, Began.TAKEOVER, Ended.LOST),
                        tuple("A", 50L, 60L, 4L, Began.RESUMED, Ended.DONE));
    }

    @Test
    void samplesStayFewAndCoverTheWholeRun() {
        RunRecord record = new RunRecord(new ExecutionContext());
        LongStream.rangeClosed(0, 2000).forEach(at -> record.add(new StepRun.Sample(400 * at, at)));

        List<StepRun.Sample> samples = record.read().samples();
        assertThat(samples).hasSizeBetween(60, 120).startsWith(new StepRun.Sample(0, 0));
        assertThat(record.read().rows()).isEqualTo(2000);
        assertThat(IntStream.range(1, samples.size()).map(at ->
                        (int) (samples.get(at).rows() - samples.get(at - 1).rows())))
                .allMatch(gap -> gap < 50);
    }

    @Test
    void anySplitsLeaveThePartitionsInTheOrderOfTheirRanges() {
        Random random = new Random(8);
        for (int history = 0; history < 200; history++) {
            List<Partition> all = new ArrayList<>(List.of(
                    Partition.planned(1, 1, new Range("0", "1000")),
                    Partition.planned(2, 1, new Range("1000", "2000"))));
            for (int split = 0; split < 12; split++) {
                int index = random.nextInt(all.size());
                Range range = all.get(index).checkpoint().range();
                int after = Integer.parseInt(range.after());
                String cut = "" + (after + random.nextInt(Integer.parseInt(range.through()) - after + 1));
                all.add(all.get(index).splitOff(all.size() + 1, cut));
                all.set(index, all.get(index).shrunkTo(cut));
            }

            String reached = "0";
            for (Partition partition : Partition.inOrderOfInput(all)) {
                assertThat(partition.checkpoint().range().after()).isEqualTo(reached);
                reached = partition.checkpoint().range().through();
            }
            assertThat(reached).isEqualTo("2000");
        }
    }
}
