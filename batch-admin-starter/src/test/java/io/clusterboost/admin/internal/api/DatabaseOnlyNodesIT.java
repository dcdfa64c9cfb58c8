package io.clusterboost.admin.internal.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.admin.AdminServer;
import io.clusterboost.ignite.Cluster;
import io.clusterboost.jobs.internal.stop.Owners;
import io.clusterboost.test.TestDatabase;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The Nodes view of a cluster without Ignite. */
class DatabaseOnlyNodesIT {

    @Test
    void showsEachNodesStateAndLoadAndTheLeader() {
        try (TestDatabase database = TestDatabase.postgres();
                AdminServer viewer = node(database, "a");
                AdminServer other = node(database, "b")) {
            node(database, "c").close();

            await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
                JsonNode nodes = viewer.get("/nodes").json().get("nodes");
                assertThat(nodes.findValuesAsString("name")).containsExactly("a", "b", "c");
                assertThat(nodes.findValuesAsString("state")).containsExactly("UP", "UP", "GONE");
                assertThat(nodes.findValuesAsString("local")).containsExactly("true", "false", "false");
                assertThat(nodes.findValuesAsString("leader")).containsOnlyOnce("true");
                assertThat(nodes.findValues("heapUsed")).hasSize(2).allMatch(bytes -> bytes.asLong() > 0);
            });
            assertThat(other.bean(Owners.class).isClustered()).isTrue();
        }
    }

    @Test
    void aNodeWithIgniteShowsThemToo() {
        try (TestDatabase database = TestDatabase.postgres();
                AdminServer viewer = AdminServer.on(database, "cluster.enabled=true", "cluster.node-name=a");
                AdminServer other = node(database, "b")) {
            await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
                JsonNode nodes = viewer.get("/nodes").json().get("nodes");
                assertThat(nodes.findValuesAsString("state")).containsExactly("UP", "UP");
                assertThat(nodes.findValues("heapUsed")).hasSize(2);
            });
            assertThat(viewer.bean(Cluster.class).getNodes()).hasSize(1);
            assertThat(other.bean(Owners.class).isClustered()).isTrue();
        }
    }

    private static AdminServer node(TestDatabase database, String name) {
        return AdminServer.on(
                database, AdminServer.WITHOUT_IGNITE, "cluster.enabled=true", "cluster.node-name=" + name);
    }
}
