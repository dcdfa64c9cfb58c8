package io.clusterboost.ignite;

import static io.clusterboost.ignite.Secrets.FIRST;
import static io.clusterboost.ignite.Secrets.SECOND;
import static io.clusterboost.ignite.TestNode.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.clusterboost.ignite.internal.forming.Visitor;
import io.clusterboost.ignite.internal.trust.NodeCertificate;
import io.clusterboost.jdbc.SetupException;
import io.clusterboost.jdbc.internal.nodes.NodeRow;
import io.clusterboost.jdbc.internal.nodes.NodeTable;
import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

/** Whom a node with a secret dials and accepts. Every socket here is the test's own, or that of a node it started. */
@ExtendWith(OutputCaptureExtension.class)
class SecretIT {

    static class Notes extends CommonRepository<String, String> {}

    @AutoClose
    private final TestDatabase database = TestDatabase.postgres();

    @AutoClose
    private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());

    private final NodeCertificate forged = NodeCertificate.generate();

    SecretIT() throws IOException {}

    @Test
    void aForgedRowIsNeitherDialledNorAcceptedButCountsAsALease(CapturedOutput output) throws IOException {
        forgeRow();

        try (TestNode node = node("cluster.secret=" + FIRST)) {
            assertThat(answersTheForger(node)).isFalse();
            database.execute(
                    "update cb_node set signature = (select max(signature) from cb_node) where node_id = 'forged'");
            assertThat(answersTheForger(node)).isFalse();

            // The node has looked for peers as it started, and looks again every second.
            listener.setSoTimeout(1500);
            assertThatThrownBy(listener::accept).isInstanceOf(SocketTimeoutException.class);
            assertThat(node.bean(NodeLeases.class).all())
                    .extracting(NodeLease::id)
                    .contains("forged");
            assertThat(output)
                    .containsOnlyOnce("Node forged is neither dialled nor accepted")
                    .doesNotContain(FIRST);
        }
    }

    /** This also shows that the test above would notice. */
    @Test
    void theSameRowIsDialledAndAcceptedWhileTheSecretIsIntroduced(CapturedOutput output) throws IOException {
        forgeRow();

        try (TestNode node = node("cluster.secret=" + FIRST, "cluster.previous-secret=none")) {
            listener.setSoTimeout(Math.toIntExact(PATIENCE.toMillis()));
            listener.accept().close();
            assertThat(answersTheForger(node)).isTrue();
            assertThat(output).contains("whoever can write cb_node can run code");
        }
    }

    @Test
    void entriesOutliveARotationInARollingDeploy() {
        TestNode old = node("cluster.secret=" + FIRST);
        old.bean(Notes.class).put("key", "value");

        try (TestNode both = replace(old, "cluster.secret=" + SECOND, "cluster.previous-secret=" + FIRST);
                TestNode rotated = replace(both, "cluster.secret=" + SECOND)) {
            assertThat(rotated.bean(Notes.class).getLocal("key")).isEqualTo("value");
        }
    }

    @Test
    void aNodeThatWasDeclaredDeadSignsItsNewRow() {
        try (TestNode a = node("cluster.secret=" + FIRST);
                TestNode b = node("cluster.secret=" + FIRST)) {
            database.execute("update cb_node set dead = 1 where node_id = '" + b.id() + "'");

            await().atMost(PATIENCE)
                    .until(() -> !b.events(ClusterRejoinedEvent.class).isEmpty());
            TestNode.awaitOneCluster(a, b);
        }
    }

    @Test
    void withoutADatabaseOnlyNodesWithTheSecretJoin() {
        Hosts hosts = Hosts.forNodes(3);
        try (TestNode a = TestNode.start(TestNode.with(), hosts.node(0, "cluster.secret=" + FIRST));
                TestNode b = TestNode.start(TestNode.with(), hosts.node(1, "cluster.secret=" + FIRST));
                TestNode stranger = TestNode.start(
                        TestNode.with(), hosts.node(2, "cluster.secret=" + SECOND, "cluster.expected-nodes=1"))) {
            TestNode.awaitOneCluster(a, b);
            assertThat(stranger.sees()).containsExactly(stranger.id());
        }
    }

    @Test
    void aDatabaseAloneDoesNotLetANodeBeyondLoopback() {
        // The node is refused before it binds or dials anything.
        assertThatThrownBy(() -> node("cluster.advertised-address=192.0.2.1"))
                .rootCause()
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll("cluster.secret", "batch-cluster-jdbc-starter");
    }

    private void forgeRow() {
        NodeTable.SCHEMA.ensure(database.dataSource());
        NodeTable table = new NodeTable(database.dataSource(), "application");
        table.insert("forged", "forged", forged.text(), Duration.ofHours(1));
        table.setAddress("forged", (InetSocketAddress) listener.getLocalSocketAddress(), null);
    }

    private boolean answersTheForger(TestNode node) {
        NodeRow row = new NodeTable(database.dataSource(), "application")
                .find(node.id())
                .orElseThrow();
        return new Visitor(forged).isAnsweredBy(node.context(), row.port());
    }

    private TestNode replace(TestNode leaving, String... properties) {
        try (leaving) {
            TestNode next = node(properties);
            TestNode.awaitOneCluster(leaving, next);
            return next;
        }
    }

    private TestNode node(String... properties) {
        return TestNode.start(TestNode.on(database.dataSource()).andThen(TestNode.with(Notes.class)), properties);
    }
}
