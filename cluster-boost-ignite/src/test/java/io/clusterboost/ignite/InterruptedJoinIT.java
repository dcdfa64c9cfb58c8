package io.clusterboost.ignite;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.TestDatabase;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.ignite.IgniteException;
import org.apache.ignite.lifecycle.LifecycleEventType;
import org.junit.jupiter.api.Test;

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
}
