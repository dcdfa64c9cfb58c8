package io.clusterboost.scheduler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.scheduler.ManualTest.Reports;
import io.clusterboost.scheduler.ScheduledMethodsIT.Ticker;
import io.clusterboost.scheduler.internal.zookeeper.ZkTree;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryOneTime;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.core.io.ClassPathResource;

class StoredFormatIT {

    @AutoClose
    private final BootNodes nodes = new BootNodes();

    @Test
    void goesOnFromTheStoredTables() throws IOException {
        nodes.database.execute(text("format-1/tables.sql"));

        assertGoesOn(nodes.node());
    }

    @Test
    void refusesTablesOfANewerFormat() throws IOException {
        nodes.database.execute(text("format-1/tables.sql"), "update cb_schema set format_version = 2");

        nodes.node().run(node -> assertThat(node).getFailure().rootCause().hasMessageContaining("format 2"));
    }

    @Test
    void goesOnFromTheStoredZooKeeperNodesButRefusesANewerFormat(@TempDir Path folder) throws Exception {
        try (Ensemble ensemble = new Ensemble(folder);
                CuratorFramework operator =
                        CuratorFrameworkFactory.newClient(ensemble.connectString(), new RetryOneTime(1))) {
            operator.start();
            for (String line : sampleNodes()) {
                String[] node = line.replace("\\n", "\n").split(" ", 2);
                operator.create()
                        .creatingParentsIfNeeded()
                        .forPath("/cluster-boost/" + node[0], node.length == 1 ? new byte[0] : node[1].getBytes(UTF_8));
            }
            ApplicationContextRunner node =
                    nodes.node().withPropertyValues("leader.zookeeper.connect-string=" + ensemble.connectString());
            assertGoesOn(node);

            operator.setData().forPath("/cluster-boost/billing/format", ZkTree.bytes(2));
            node.run(refused -> assertThat(refused)
                    .getFailure()
                    .rootCause()
                    .hasMessageContainingAll("/cluster-boost/billing", "format 2"));
        }
    }

    private void assertGoesOn(ApplicationContextRunner runner) {
        runner.withBean("reports", Reports.class, () -> new Reports(nodes.fires))
                .withBean("ticker", Ticker.class, () -> new Ticker(nodes.fires, "tick"))
                .run(node -> {
                    nodes.fires.awaitMore("tick", 1);
                    Fires.Seen tick = nodes.fires.of("tick").get(0);
                    TaskStatus nightly =
                            node.getBean(ScheduleManager.class).getTasks().get(0);

                    assertThat(tick.term()).isGreaterThan(4_102_444_800_000L);
                    assertThat(tick.scheduledAt().toEpochMilli() % 50).isEqualTo(7);
                    assertThat(nightly.paused()).isTrue();
                    assertThat(nightly.lastFire())
                            .isEqualTo(new TaskStatus.LastFire(
                                    Instant.parse("2026-01-01T01:00:00Z"),
                                    Instant.parse("2026-01-01T01:00:00.004Z"),
                                    Instant.parse("2026-01-01T01:00:00.950Z"),
                                    "old",
                                    Outcome.FAILED));
                });
    }

    static List<String> sampleNodes() throws IOException {
        return text("format-1/zookeeper.txt").lines().skip(1).toList();
    }

    static String text(String resource) throws IOException {
        return new ClassPathResource(resource).getContentAsString(UTF_8);
    }
}
