package io.clusterboost.steps.internal.chunk;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.readers.Range;
import io.clusterboost.steps.internal.partition.Checkpoint;
import io.clusterboost.steps.internal.partition.Counters;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;

class ChunkSizerTest {

    private static final long MILLI = 1_000_000;

    @Test
    void fastRowsReachTheLargestChunk() {
        assertThat(settled(new ChunkSizer(0, ChunkSizer.FIRST_ROWS, false), rows -> rows * 1000))
                .isEqualTo(ChunkSizer.MOST_ROWS);
    }

    @Test
    void slowRowsSettleAtAQuarterOfASecond() {
        assertThat(settled(new ChunkSizer(0, ChunkSizer.FIRST_ROWS, false), rows -> rows * 10 * MILLI))
                .isEqualTo(25);
        assertThat(settled(new ChunkSizer(0, ChunkSizer.FIRST_ROWS, false), rows -> rows * 3000 * MILLI))
                .isEqualTo(1);
    }

    @Test
    void aHighCostPerChunkDoesNotShrinkChunksToNothing() {
        assertThat(settled(new ChunkSizer(0, ChunkSizer.FIRST_ROWS, false), rows -> 600 * MILLI + rows * 1000))
                .isGreaterThan(100);
    }

    @Test
    void theFirstChunkEndsSoonerThanThoseThatKnowTheirSpeed() {
        ChunkSizer sizer = new ChunkSizer(0, ChunkSizer.FIRST_BULK_ROWS, false);
        assertThat(sizer.rows(0)).isEqualTo(256);
        assertThat(sizer.longestNanos()).isEqualTo(100 * MILLI);
        settled(sizer, rows -> rows * 10 * MILLI);
        assertThat(sizer.longestNanos()).isEqualTo(500 * MILLI);
    }

    @Test
    void onlyAFullFirstChunkOfBulkRowsLetsTheNextGrowFaster() {
        ChunkSizer sizer = new ChunkSizer(0, ChunkSizer.FIRST_BULK_ROWS, false);
        assertThat(sizer.mostAfter(100)).isEqualTo(800);
        assertThat(sizer.mostAfter(256)).isEqualTo(8192);

        settled(sizer, rows -> rows);
        assertThat(sizer.mostAfter(256)).isEqualTo(2048);
    }

    @Test
    void underARateLimitTheSecondChunkGrowsLikeAnyOther() {
        assertThat(new ChunkSizer(0, ChunkSizer.FIRST_BULK_ROWS, true).mostAfter(256))
                .isEqualTo(2048);
    }

    @Test
    void aNewHoldStartsWithinWhatItsCheckpointAllows() {
        ChunkLimits limits = ChunkLimits.of(0, ChunkSizer.FIRST_BULK_ROWS, 1, true);
        Range range = new Range("7", null);

        assertThat(limits.sizerFrom(Checkpoint.atStartOf(range), false).rows(0)).isEqualTo(256);
        assertThat(limits.sizerFrom(new Checkpoint(range, Counters.ZERO, Map.of(), null, null, 8), false)
                        .rows(0))
                .isEqualTo(8);
    }

    @Test
    void aSizeThatWasSetStays() {
        assertThat(settled(new ChunkSizer(10, ChunkSizer.FIRST_ROWS, false), rows -> 1))
                .isEqualTo(10);
    }

    @Test
    void aRateLimitKeepsChunksShort() {
        ChunkSizer sizer = new ChunkSizer(0, ChunkSizer.FIRST_ROWS, false);
        settled(sizer, rows -> rows);
        assertThat(sizer.rows(100)).isEqualTo(25);
    }

    /** The mean size once the sizer has had time to adjust. */
    private static long settled(ChunkSizer sizer, LongUnaryOperator nanosFor) {
        long sum = 0;
        for (int chunk = 0; chunk < 120; chunk++) {
            int rows = sizer.rows(0);
            sum += chunk < 20 ? 0 : rows;
            sizer.record(Counters.ofRows(rows, rows, 1, 0).plus(Counters.ofTime(0, nanosFor.applyAsLong(rows), 0, 0)));
        }
        return sum / 100;
    }
}
