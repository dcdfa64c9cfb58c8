package io.clusterboost.ignite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.jdbc.internal.nodes.NodeTable;
import io.clusterboost.test.DatabaseServer;
import io.clusterboost.test.PgBouncer;
import io.clusterboost.test.TestDatabase;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class DatabaseOutageIT {

    @Test
    void postgres() {
        try (DatabaseServer server = DatabaseServer.postgres().start()) {
            outageKillsNobody(server, server.createDatabase());
        }
    }

    @Test
    void h2() {
        try (DatabaseServer server = DatabaseServer.h2().start()) {
            outageKillsNobody(server, server.createDatabase());
        }
    }

    @Test
    @Tag("servers")
    void mariadb() {
        try (DatabaseServer server = DatabaseServer.mariadb().start()) {
            outageKillsNobody(server, server.createDatabase());
        }
    }

    @Test
    @Tag("servers")
    void pgBouncer() {
        try (DatabaseServer server = DatabaseServer.postgres().start();
                PgBouncer bouncer = PgBouncer.inFrontOf(server)) {
            outageKillsNobody(server, bouncer.route(server.createDatabase()));
        }
    }

    private static void outageKillsNobody(DatabaseServer server, TestDatabase database) {
        try (database;
                TestNode a = TestNode.start(TestNode.on(database.dataSource()));
                TestNode b = TestNode.start(TestNode.on(database.dataSource()))) {
            TestNode.awaitOneCluster(a, b);
            NodeLeases leases = a.bean(NodeLeases.class);
            List<String> ids = List.of(a.id(), b.id());
            new NodeTable(database.dataSource(), leases.clusterName())
                    .insert("silent", "silent", "none", leases.duration());
            await().atMost(TestNode.PATIENCE).pollDelay(Duration.ofSeconds(1)).until(leases::holds);

            server.stop();
            await().atMost(TestNode.PATIENCE)
                    .until(() -> !leases.holds() && !b.bean(NodeLeases.class).holds());
            server.start();

            // A verdict on the silent row shows that the nodes have gone back to judging.
            await().atMost(TestNode.PATIENCE)
                    .ignoreExceptions()
                    .until(() -> leases.find("silent").orElseThrow().dead());
            assertThat(leases.all())
                    .filteredOn(lease -> !lease.dead())
                    .map(NodeLease::id)
                    .isEqualTo(ids);
            assertThat(leases.holds()).isTrue();
            assertThat(b.events(NodeLeftEvent.class)).isEmpty();
        }
    }
}
