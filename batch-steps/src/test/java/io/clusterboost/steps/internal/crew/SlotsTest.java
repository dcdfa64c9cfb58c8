package io.clusterboost.steps.internal.crew;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.jdbc.SetupException;
import java.util.List;
import java.util.OptionalInt;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.datasource.SimpleDriverDataSource;

class SlotsTest {

    @Test
    void theDefaultAlwaysLeavesAConnectionToMoveOnWith() {
        for (int cores = 1; cores <= 128; cores++) {
            for (int pool = 2; pool <= 100; pool++) {
                assertThat(Slots.defaultCount(cores, OptionalInt.of(pool))).isBetween(1, pool - 1);
            }
        }
        assertThat(Slots.defaultCount(16, OptionalInt.of(10))).isEqualTo(4);
        assertThat(Slots.defaultCount(16, OptionalInt.empty())).isEqualTo(16);
    }

    @Test
    void slotsThatCouldEmptyAPoolAreRefusedByItsName() {
        DataSource small = new SimpleDriverDataSource();
        Pools pools = new Pools(List.of(new Pools.Pool("archive", small, 10)));

        assertThatThrownBy(() -> pools.requireRoom(small, 10))
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll("'archive'", "Raise the pool's maximum size to 22");
    }

    @Test
    void theCrewsOfANodeTogetherHaveAWorkerForEverySlot() {
        for (int count = 1; count <= 64; count++) {
            Slots slots = new Slots(count);
            assertThat(slots.workersForEachOf(1)).isEqualTo(count);
            for (int crews = 1; crews <= 128; crews++) {
                assertThat(crews * slots.workersForEachOf(crews))
                        .isBetween(count, Math.max(crews, Math.max(24, 4 * count)));
            }
        }
    }
}
