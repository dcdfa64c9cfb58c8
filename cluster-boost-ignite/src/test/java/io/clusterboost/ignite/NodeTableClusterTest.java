package io.clusterboost.ignite;

import static io.clusterboost.ignite.TestNode.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.clusterboost.test.TestDatabase;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class NodeTableClusterTest {

    record Greeting(String text, LocalDate day) {}

    static class Echo implements ClusterTask<Greeting, Greeting> {
        @Override
        public Greeting run(Greeting greeting) {
            if (greeting.text().equals("fail")) {
                throw new IllegalStateException("as asked", new SQLException("deep", "23505"));
            }
            return greeting;
        }
    }

    static class Blocker implements ClusterTask<String, String> {
        final Semaphore started = new Semaphore(0);
        final Semaphore interrupted = new Semaphore(0);

        @Override
        public String run(String argument) {
            started.release();
            try {
                new CountDownLatch(1).await();
            } catch (InterruptedException expected) {
                interrupted.release();
            }
            return argument;
        }
    }

    @AutoClose
    private final TestDatabase database = TestDatabase.postgres();

    @Test
    void nodesThatShareADatabaseWorkTogetherUntilOneLeaves() {
        try (TestNode a = node("a")) {
            TestNode b = node("b");
            TestNode.awaitOneCluster(a, b);
            Greeting greeting = new Greeting("hello", LocalDate.of(2020, 2, 29));
            assertThat(a.cluster().runBean(Echo.class, greeting).byNode())
                    .isEqualTo(Map.of(a.id(), greeting, b.id(), greeting));
            assertThatThrownBy(() -> a.cluster()
                            .runBean(ClusterGroup.of(b.id()), Echo.class, new Greeting("fail", greeting.day())))
                    .hasMessageContaining("on node b")
                    .cause()
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessage("as asked")
                    .cause()
                    .isInstanceOf(SQLException.class)
                    .hasMessage("deep");
            Blocker onB = b.bean(Blocker.class);
            ClusterFuture<String> cancelled = a.cluster().runBeanAsync(ClusterGroup.of(b.id()), Blocker.class, "x");
            await().atMost(PATIENCE).until(onB.started::tryAcquire);
            cancelled.cancel(true);
            await().atMost(PATIENCE).until(onB.interrupted::tryAcquire);

            String oldId = b.id();
            ClusterFuture<String> orphan = a.cluster().runBeanAsync(ClusterGroup.of(b.id()), Blocker.class, "x");
            ClusterFuture<String> fromB = b.cluster().runBeanAsync(ClusterGroup.of(a.id()), Blocker.class, "x");
            await().atMost(PATIENCE).until(onB.started::tryAcquire);
            await().atMost(PATIENCE).until(a.bean(Blocker.class).started::tryAcquire);
            database.execute("update cb_node set dead = 1 where node_name = 'b'");
            assertThatThrownBy(orphan::results).hasCauseInstanceOf(NodeLeftException.class);
            assertThatThrownBy(fromB::results).hasCauseInstanceOf(NodeLeftException.class);
            await().atMost(PATIENCE).until(onB.interrupted::tryAcquire);
            await().atMost(PATIENCE).until(a.bean(Blocker.class).interrupted::tryAcquire);
            await().atMost(PATIENCE).until(() -> !b.id().equals(oldId));
            TestNode.awaitOneCluster(a, b);
            String newId = b.id();
            b.close();
            assertThat(a.bean(NodeLeases.class).find(newId).orElseThrow().dead())
                    .isTrue();
            TestNode.awaitOneCluster(a);
        }
    }

    private TestNode node(String name) {
        return TestNode.start(
                TestNode.on(database.dataSource()).andThen(TestNode.with(Echo.class, Blocker.class)),
                "cluster.node-name=" + name);
    }
}
