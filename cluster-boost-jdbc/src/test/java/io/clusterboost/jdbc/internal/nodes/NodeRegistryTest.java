package io.clusterboost.jdbc.internal.nodes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.test.TestDatabase;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class NodeRegistryTest {

    @AutoClose
    private final TestDatabase database = TestDatabase.h2();

    @Test
    void aVerdictLosesToARenewalAndADeadIdNeverReturns() {
        NodeTable.SCHEMA.ensure(database.dataSource());
        NodeTable table = new NodeTable(database.dataSource(), "application");
        table.insert("id", "name", "none", Duration.ofSeconds(3));
        database.execute("update cb_node set heartbeat_at = 0");
        NodeRow stale = table.find("id").orElseThrow();

        assertThat(table.renew("id", "")).isTrue();
        assertThat(table.declareDead(stale)).isFalse();
        assertThat(table.declareDead(table.find("id").orElseThrow())).isTrue();
        assertThat(table.renew("id", "")).isFalse();
        table.purge();
        assertThat(table.all()).hasSize(1);
        database.execute("update cb_node set heartbeat_at = heartbeat_at - 86400001");
        table.purge();
        assertThat(table.all()).isEmpty();
    }

    @Test
    void aNoteReachesTheOthersThoughAnotherFailsOrIsTooLong() {
        try (NodeRegistry a = node("a")) {
            a.publish("broken", () -> {
                throw new IllegalStateException("no value");
            });
            a.publish("long", () -> "x".repeat(3000));
            a.publish("odd", () -> "a&b=c d%");

            await().untilAsserted(() ->
                    assertThat(a.table().alive().get(0).note("odd")).contains("a&b=c d%"));
            assertThat(a.table().alive().get(0).note("long")).isEmpty();
        }
    }

    @Test
    void exactlyOneNodeIsTheOldest() {
        try (NodeRegistry a = node("a");
                NodeRegistry b = node("b")) {
            a.hurry();
            await().until(() -> a.others().size() == 1 && b.others().size() == 1);

            assertThat(a.isOldest()).isNotEqualTo(b.isOldest());
        }
    }

    private NodeRegistry node(String name) {
        return new NodeRegistry(
                database.dataSource(), new NodeNames("shop", name), Duration.ofSeconds(3), NodeRegistry.NO_CERTIFICATE);
    }
}
