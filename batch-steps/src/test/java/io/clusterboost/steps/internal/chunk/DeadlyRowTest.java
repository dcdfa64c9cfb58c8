package io.clusterboost.steps.internal.chunk;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DeadlyRowTest {

    @Test
    void aRowThatKillsItsWorkerKillsNoMoreThanTwoWhateverSplitsComeBetween() {
        for (int seed = 0; seed < 100; seed++) {
            assertThat(new History(seed, 3000).deathsBy(1 + seed * 30))
                    .as("history %d", seed)
                    .isEqualTo(2);
        }
    }
}
