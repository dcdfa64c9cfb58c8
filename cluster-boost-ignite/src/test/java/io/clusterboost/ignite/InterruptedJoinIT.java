package io.clusterboost.ignite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.test.TestDatabase;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.ignite.IgniteException;
import org.apache.ignite.lifecycle.LifecycleEventType;
import org.junit.jupiter.api.Test;
import org.springframework.test.util.ReflectionTestUtils;

class InterruptedJoinIT {

    @Test
    void aStartThatHangsIsGivenUpOnceTheNodeIsDeclaredDead() {
        try (TestDatabase database = TestDatabase.h2()) {
            AtomicInteger starts = new AtomicInteger();
            IgniteConfigurationCustomizer hangOnce = configuration -> configuration.setLifecycleBeans(event -> {
                if (event == LifecycleEventType.BEFORE_NODE_START && starts.incrementAndGet() == 1) {
                    database.execute("update cb_node set dead = 1");
                    new Blocker().run("until interrupted");
                    throw new IgniteException("Interrupted");
                }
            });

            try (TestNode node = TestNode.start(TestNode.on(database.dataSource())
                    .andThen(context -> context.registerBean(IgniteConfigurationCustomizer.class, () -> hangOnce)))) {
                assertThat(starts).hasValue(2);
                assertThat(node.cluster().getNodes())
                        .extracting(ClusterNode::id)
                        .containsExactly(node.bean(NodeLeases.class).localId());
            }
        }
    }

    @Test
    void theOldestNodeRestartsIgniteIfItStillWaitsForAJoinThatNeverEnded() {
        try (TestDatabase database = TestDatabase.h2();
                TestNode oldest =
                        TestNode.start(TestNode.on(database.dataSource()), "cluster.failure-timeout=1500ms")) {
            Object discovery =
                    ReflectionTestUtils.getField(oldest.ignite().configuration().getDiscoverySpi(), "impl");
            ReflectionTestUtils.setField(discovery, "joiningNodes", new HashSet<>(Set.of(UUID.randomUUID())));

            try (TestNode other = TestNode.start(TestNode.on(database.dataSource()))) {
                await().atMost(Duration.ofMinutes(2))
                        .until(() -> !oldest.events(ClusterRejoinedEvent.class).isEmpty());

                TestNode.awaitOneCluster(oldest, other);
            }
        }
    }
}
