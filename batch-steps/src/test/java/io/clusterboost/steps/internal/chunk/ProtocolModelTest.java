package io.clusterboost.steps.internal.chunk;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.steps.internal.partition.Counters;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProtocolModelTest {

    @Test
    void everyHistoryEndsWithEachRowWrittenOnce() {
        int evictions = 0;
        int split = 0;
        for (int seed = 0; seed < 10_000; seed++) {
            History history = new History(seed);
            int planned = history.database.partitions.size();

            assertThat(history.play()).as("history %d ends", seed).isTrue();

            List<Integer> expected = IntStream.rangeClosed(1, history.source.count())
                    .filter(item -> !History.isFilteredOut(item))
                    .boxed()
                    .toList();
            Counters total = history.database.partitions.values().stream()
                    .map(partition -> partition.checkpoint().tally())
                    .reduce(Counters.ZERO, Counters::plus);
            assertThat(history.database.rows.stream().sorted().toList())
                    .as("rows of history %d", seed)
                    .isEqualTo(expected);
            assertThat(total.read()).as("read in history %d", seed).isEqualTo(history.source.count());
            assertThat(total.written()).as("written in history %d", seed).isEqualTo(expected.size());
            evictions += history.evictions;
            split += history.database.partitions.size() - planned;
        }
        assertThat(evictions).as("the histories exercise takeovers").isGreaterThan(2_000);
        assertThat(split).as("the histories exercise splits").isGreaterThan(2_000);
    }

    @Test
    void eachSplitWakesTheIdleWorkers() {
        int splits = 0;
        for (int seed = 0; seed < 100; seed++) {
            History history = new History(seed);
            int planned = history.database.partitions.size();

            history.playAlone();

            assertThat(history.wakeUps)
                    .as("wake-ups in history %d", seed)
                    .isEqualTo(history.database.partitions.size() - planned);
            splits += history.wakeUps;
        }
        assertThat(splits).as("the histories exercise splits").isGreaterThan(20);
    }
}
