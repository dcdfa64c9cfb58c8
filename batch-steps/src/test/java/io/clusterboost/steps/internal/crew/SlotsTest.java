package io.clusterboost.steps.internal.crew;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.jdbc.SetupException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.datasource.SimpleDriverDataSource;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

class SlotsTest {

    @Test
    void growsOnceForADistantDatabase() throws Exception {
        Slots slots = new Slots(1, 2);
        DataSource distant = answeringAfter(Duration.ofMillis(2));

        slots.countFor(Stream.of(distant));
        assertThat(slots.countFor(Stream.of(distant))).isEqualTo(2);
        slots.acquire();
        assertThat(slots.areStuckFor(Duration.ZERO)).isFalse();
        slots.acquire();
        assertThat(slots.areStuckFor(Duration.ZERO)).isTrue();
    }

    @Test
    void staysForANearOne() {
        assertThat(new Slots(1, 2).countFor(Stream.of(answeringAfter(Duration.ZERO))))
                .isEqualTo(1);
    }

    private static DataSource answeringAfter(Duration time) {
        Connection connection = (Connection) Proxy.newProxyInstance(
                SlotsTest.class.getClassLoader(), new Class<?>[] {Connection.class}, (proxy, method, arguments) -> {
                    TimeUnit.NANOSECONDS.sleep(time.toNanos());
                    return !method.getName().equals("isClosed");
                });
        return new SingleConnectionDataSource(connection, false);
    }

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
            assertThat(slots.workersForEachOf(1, count)).isEqualTo(count);
            for (int crews = 1; crews <= 128; crews++) {
                assertThat(crews * slots.workersForEachOf(crews, count))
                        .isBetween(count, Math.max(crews, Math.max(24, 4 * count)));
            }
        }
    }
}
