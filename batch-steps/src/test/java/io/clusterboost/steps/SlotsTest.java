package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.jdbc.SetupException;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class SlotsTest {

    @Test
    void theDefaultAlwaysLeavesAConnectionToMoveOnWith() {
        for (int cores = 1; cores <= 128; cores++) {
            for (int pool = 2; pool <= 100; pool++) {
                assertThat(Slots.countFor(null, cores, OptionalInt.of(pool))).isBetween(1, pool - 1);
            }
        }
        assertThat(Slots.countFor(null, 16, OptionalInt.of(10))).isEqualTo(4);
        assertThat(Slots.countFor(null, 16, OptionalInt.empty())).isEqualTo(16);
    }

    @Test
    void slotsThatCouldEmptyThePoolAreRefused() {
        assertThatThrownBy(() -> Slots.countFor(10, 2, OptionalInt.of(10)))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("Raise the pool's maximum size to 22");
    }
}
