package io.clusterboost.scheduler;

import static io.clusterboost.scheduler.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.Application;
import io.clusterboost.test.DatabaseServer;
import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import io.clusterboost.test.TestDatabase;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** A scheduled batch job in real processes. */
class LongJobIT {

    /** More than it takes to judge a silent node dead. */
    private static final Duration LONG_ENOUGH = Duration.ofSeconds(12);

    @Test
    void outlivesADatabaseRestartAndARollingDeployWithoutOverlap() {
        try (DatabaseServer server = DatabaseServer.postgres().start();
                TestDatabase database = server.createDatabase();
                Nodes nodes = nodes(database)) {
            Node old = nodes.start();
            old.awaitOutput("^began");

            server.stop();
            eventually().until(() -> {
                old.send("leader?");
                return old.output().contains("leader? false");
            });
            server.start();
            Node fresh = nodes.start();
            fresh.awaitOutput("^ready");
            old.terminate();
            fresh.awaitOutput("^gained");
            eventually().during(LONG_ENOUGH).until(() -> !fresh.output().contains("began"));

            old.send("finish");
            old.awaitOutput("^ended COMPLETED, term holds: false");
            old.awaitExit();
            fresh.awaitOutput("^began");
            assertThat(old.output()).containsOnlyOnce("began");
            assertThat(fresh.output()).doesNotContain("cut short");
        }
    }

    @Test
    void aFrozenLeaderKnowsAtOnceThatItIsDeposedAndItsRunIsRecordedAsCutShort() {
        try (TestDatabase database = TestDatabase.postgres();
                Nodes nodes = nodes(database)) {
            Node frozen = nodes.start();
            String instant = frozen.awaitOutput("^began (\\S+)").group(1);
            Node other = nodes.start();
            other.awaitOutput("^ready");
            frozen.freeze();
            other.awaitOutput("The run of billing.bill .* for " + instant + " was cut short: node node1 is gone");
            assertThat(other.awaitOutput("^began (\\S+)").group(1)).isGreaterThan(instant);

            frozen.send("leader?");
            frozen.thaw();
            assertThat(frozen.awaitOutput("^leader\\? (\\w+)").group(1)).isEqualTo("false");
        }
    }

    private static Nodes nodes(TestDatabase database) {
        return Nodes.of(Application.of(BillingNode.class)
                .withDatabase(database)
                .withArguments(
                        "--leader.mode=all",
                        "--spring.batch.job.enabled=false",
                        "--spring.batch.jdbc.initialize-schema=always",
                        // Spring's own patience, which would otherwise outlast the test.
                        "--spring.lifecycle.timeout-per-shutdown-phase=1s"));
    }
}
