package io.clusterboost.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.jdbc.SetupException;
import io.clusterboost.scheduler.internal.jdbc.JdbcContest;
import java.nio.file.Path;
import java.util.Map;
import javax.sql.DataSource;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryOneTime;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

class LeaderSchedulerAutoConfigurationIT {

    @AutoClose
    private final BootNodes nodes = new BootNodes();

    @Test
    void withNoStoreStartUpFailsAndSaysWhatToSet() {
        BootNodes.withoutStore()
                .run(node -> assertThat(node)
                        .getFailure()
                        .rootCause()
                        .isInstanceOf(SetupException.class)
                        .hasMessageContainingAll(
                                "spring.datasource.url", "leader.zookeeper.connect-string", "leader.enabled=false"));
    }

    @ParameterizedTest
    @CsvSource({"mem:", "file:"})
    void anEmbeddedDatabaseIsNeverTakenInSilence(String kind, @TempDir Path folder) {
        try (Logs logs = new Logs(JdbcContest.class)) {
            BootNodes.withoutStore()
                    .withBean(
                            DataSource.class,
                            () -> new SingleConnectionDataSource("jdbc:h2:" + kind + folder.resolve("db"), true))
                    .run(node -> assertThat(logs.lines)
                            .anyMatch(line -> line.startsWith("WARN The leader is elected in an embedded database")));
        }
    }

    @Test
    void canBeTurnedOff() {
        BootNodes.withoutStore()
                .withPropertyValues("leader.enabled=false")
                .run(node -> assertThat(node).doesNotHaveBean(ScheduleManager.class));
    }

    @Test
    void theApplicationsElectionComesFirst() {
        nodes.node().withBean(LeaderElectionTaskSchedulerTest.Switch.class).run(node -> {
            assertThat(node).hasSingleBean(LeaderElection.class);
            assertThat(node.getBean(ScheduleManager.class).getParticipants()).containsOnlyKeys("only");
        });
    }

    @Test
    void applicationsOnOneDatabaseElectApart() {
        nodes.node()
                .run(billing -> nodes.node()
                        .withPropertyValues("spring.application.name=shipping", "cluster.node-name=n1")
                        .run(shipping -> {
                            BootNodes.awaitLeading(billing);
                            BootNodes.awaitLeading(shipping);
                            assertThat(shipping.getBean(ScheduleManager.class).getParticipants())
                                    .isEqualTo(Map.of("n1", true));
                        }));
    }

    @ParameterizedTest
    @CsvSource({"'', CuratorLeaderLatch", "selector, CuratorLeaderSelector", "plain, ZooKeeperLeaderElection"})
    void aConnectStringComesBeforeTheDataSource(String recipe, String type, @TempDir Path folder) throws Exception {
        try (Ensemble ensemble = new Ensemble(folder)) {
            nodes.node()
                    .withPropertyValues(
                            "leader.zookeeper.connect-string=" + ensemble.connectString(),
                            recipe.isEmpty() ? "unused=" : "leader.zookeeper.recipe=" + recipe)
                    .run(node -> {
                        assertThat(node.getBean(LeaderElection.class).getClass().getSimpleName())
                                .isEqualTo(type);
                        BootNodes.awaitLeading(node);
                    });
        }
    }

    @Test
    void aCuratorBeanIsUsedWithItsNamespace(@TempDir Path folder) throws Exception {
        try (Ensemble ensemble = new Ensemble(folder)) {
            CuratorFramework curator = CuratorFrameworkFactory.builder()
                    .connectString(ensemble.connectString())
                    .namespace("team")
                    .retryPolicy(new RetryOneTime(1))
                    .build();
            nodes.node().withBean(CuratorFramework.class, () -> curator).run(node -> {
                BootNodes.awaitLeading(node);
                assertThat(curator.getChildren().forPath("/cluster-boost/billing/queue"))
                        .hasSize(1);
            });
        }
    }

    @Test
    void aConnectStringWithoutCuratorNamesTheDependency() {
        nodes.node()
                .withClassLoader(new FilteredClassLoader("org.apache.curator"))
                .withPropertyValues("leader.zookeeper.connect-string=127.0.0.1:1")
                .run(node -> assertThat(node).getFailure().hasMessageContaining("curator-recipes"));
    }
}
