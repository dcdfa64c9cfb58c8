package io.clusterboost.ignite;

import static io.clusterboost.ignite.TestNode.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.clusterboost.ignite.internal.store.LossRecords;
import io.clusterboost.jdbc.internal.nodes.NodeTable;
import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.health.contributor.Status;
import org.springframework.util.StringUtils;

class NodeTableClusterIT {

    @AutoClose
    private final TestDatabase database = TestDatabase.postgres();

    @Test
    void aNodeThatWasDeclaredDeadLosesItsCallsAndComesBackAsANewOne() {
        try (TestNode a = node("a");
                TestNode b = node("b")) {
            TestNode.awaitOneCluster(a, b);
            String oldId = b.id();
            ClusterFuture<String> toB = a.cluster().runBeanAsync(ClusterGroup.of(oldId), Blocker.class, "x");
            ClusterFuture<String> fromB = b.cluster().runBeanAsync(ClusterGroup.of(a.id()), Blocker.class, "x");
            Stream.of(a, b).forEach(node -> node.bean(Blocker.class).awaitStart());

            database.execute("update cb_node set dead = 1 where node_name = 'b'");

            assertThatThrownBy(toB::results).hasCauseInstanceOf(NodeLeftException.class);
            assertThatThrownBy(fromB::results).hasCauseInstanceOf(NodeLeftException.class);
            Stream.of(a, b).forEach(node -> node.bean(Blocker.class).awaitInterrupt());
            await().atMost(PATIENCE)
                    .until(() -> !b.events(ClusterRejoinedEvent.class).isEmpty());
            TestNode.awaitOneCluster(a, b);
            assertThat(b.id())
                    .isNotEqualTo(oldId)
                    .isEqualTo(b.bean(NodeLeases.class).localId());
            assertThat(a.events(NodeDeclaredDeadEvent.class))
                    .containsExactly(new NodeDeclaredDeadEvent(new ClusterNode(oldId, "b")));
            assertThat(b.events(ClusterReadyEvent.class)).hasSize(1);
        }
    }

    @Test
    void aShutdownEndsTheLeaseAtOnceAndTheNextNodeIsFirst() {
        TestNode a = node("a");
        String id = a.id();
        try (TestNode b = node("b")) {
            TestNode.awaitOneCluster(a, b);
            HealthIndicator health = a.bean(HealthIndicator.class);
            await().atMost(PATIENCE).until(() -> health.health().getStatus().equals(Status.UP));

            a.close();

            assertThat(health.health().getStatus()).isEqualTo(Status.DOWN);
            assertThat(b.bean(NodeLeases.class).find(id).orElseThrow().dead()).isTrue();
            await().atMost(PATIENCE).until(() -> b.events(NodeLeftEvent.class).size() == 1);
            assertThat(b.cluster().isFirstNode()).isTrue();
        }
    }

    @Test
    void aNodeStartsAloneBesideASilentPeerAndAnotherApplication() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
                TestNode other = node("other", "spring.application.name=other")) {
            NodeTable table = new NodeTable(database.dataSource(), "application");
            table.insert("frozen", "frozen", "none", Duration.ofHours(1));
            table.setAddress("frozen", (InetSocketAddress) silent.getLocalSocketAddress(), null);

            try (TestNode a = node("a")) {
                assertThat(a.sees()).containsExactly(a.id());
                assertThat(other.sees()).containsExactly(other.id());
            }
        }
    }

    @Test
    void aNewNodeGivesNoAnswerWhileASilentPeerThatMayHoldTheEntriesLives() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            NodeTable.SCHEMA.ensure(database.dataSource());
            NodeTable table = new NodeTable(database.dataSource(), "application");
            table.insert("slow", "slow", "none", Duration.ofHours(1));
            table.setAddress("slow", (InetSocketAddress) silent.getLocalSocketAddress(), null);

            try (TestNode a = TestNode.start(TestNode.on(database.dataSource()).andThen(TestNode.with(Notes.class)))) {
                CompletableFuture<Boolean> answer =
                        CompletableFuture.supplyAsync(() -> a.bean(Notes.class).containsKey("key"));
                await().during(Duration.ofSeconds(1)).atMost(PATIENCE).until(() -> !answer.isDone());

                database.execute("update cb_node set dead = 1 where node_name = 'slow'");

                assertThat(answer).succeedsWithin(PATIENCE).isEqualTo(false);
            }
        }
    }

    @Test
    void aNodeTableThatWasDroppedIsCreatedAgain() {
        NodeTable.SCHEMA.ensure(database.dataSource());
        database.execute("drop table cb_node");

        try (TestNode a = node("a")) {
            assertThat(a.bean(NodeLeases.class).all())
                    .extracting(NodeLease::name)
                    .containsExactly("a");
        }
    }

    static class Notes extends CommonRepository<String, String> {}

    @Test
    void nodesThatAllRestartIgniteAtOnceKeepTheirEntries() {
        var beans = TestNode.on(database.dataSource()).andThen(TestNode.with(Notes.class));
        try (TestNode a = TestNode.start(beans);
                TestNode b = TestNode.start(beans)) {
            TestNode.awaitOneCluster(a, b);
            Notes notes = a.bean(Notes.class);
            notes.putAll(IntStream.range(0, 300).boxed().collect(Collectors.toMap(key -> "key" + key, key -> "value")));
            notes.put("expiring", "value", Duration.ofHours(1));

            database.execute("update cb_node set dead = 1");

            await().atMost(PATIENCE)
                    .until(() -> Stream.of(a, b)
                            .noneMatch(node ->
                                    node.events(ClusterRejoinedEvent.class).isEmpty()));
            TestNode.awaitOneCluster(a, b);
            await().atMost(PATIENCE).ignoreException(DataLostException.class).until(notes::size, size -> true);
            assertThat(notes.size()).isEqualTo(301);
        }
    }

    @Test
    void aLossOutlastsARestartAndIsKnownToLaterNodesToo() {
        var beans = TestNode.on(database.dataSource()).andThen(TestNode.with(Notes.class));
        try (TestNode a = TestNode.start(beans)) {
            a.bean(Notes.class).put("key", "value");
            a.ignite().cache(LossRecords.CACHE).put(a.bean(Notes.class).getName(), true);

            database.execute("update cb_node set dead = 1");

            await().atMost(PATIENCE)
                    .until(() -> !a.events(ClusterRejoinedEvent.class).isEmpty());
            assertThatThrownBy(a.bean(Notes.class)::size).isInstanceOf(DataLostException.class);
            try (TestNode b = TestNode.start(beans)) {
                assertThatThrownBy(b.bean(Notes.class)::getAllLocal).isInstanceOf(DataLostException.class);
                b.bean(Notes.class).acceptLoss();
                assertThat(a.bean(Notes.class).containsKey("key")).isTrue();
            }
        }
    }

    private TestNode node(String name, String... properties) {
        return TestNode.start(
                TestNode.on(database.dataSource()).andThen(TestNode.with(Blocker.class)),
                StringUtils.addStringToArray(properties, "cluster.node-name=" + name));
    }
}
