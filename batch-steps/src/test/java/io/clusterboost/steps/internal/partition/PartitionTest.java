package io.clusterboost.steps.internal.partition;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.readers.Range;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PartitionTest {

    private final Partition fresh = Partition.planned(1, 1, Range.ALL);

    @Test
    void aSecondDeathWithinTheChunkOfTheFirstMakesItSuspect() {
        Partition once = diesAfter(fresh, 1000, 500);
        assertThat(once.isClaimable(1)).isTrue();

        Partition twice = diesAfter(once, 1032, 256);

        assertThat(twice.isClaimable(1)).isFalse();
        assertThat(twice.pardoned().isClaimable(1)).isTrue();
    }

    @Test
    void gettingPastThatChunkIsProgress() {
        assertThat(diesAfter(diesAfter(fresh, 1000, 500), 1500, 500).isClaimable(1))
                .isTrue();
    }

    private static Partition diesAfter(Partition free, long rows, long nextChunkRows) {
        Checkpoint reached = new Checkpoint(
                new Range("" + rows, null), Counters.ofRows(rows, rows, 1, 0), Map.of(), null, null, nextChunkRows);
        return free.takenBy(new WorkerId("crew", 1, "node"))
                .advancedTo(reached, false)
                .orphaned(1);
    }
}
