package io.clusterboost.scheduler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.scheduler.ScheduledMethodsIT.Ticker;
import io.clusterboost.scheduler.internal.fires.ElectionSchedules;
import io.clusterboost.scheduler.internal.store.FireStore;
import io.clusterboost.scheduler.internal.store.Ledger;
import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryOneTime;
import org.apache.zookeeper.data.Stat;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.scheduling.annotation.Scheduled;

/**
 * Lives through the history of the samples that {@link StoredFormatIT} opens, and holds what this release then stores
 * against them. If they differ, the format has changed, and needs a new version and new samples.
 */
class WrittenFormatIT {

    private static final String NIGHTLY = "reports.nightly [cron 0 0 2 * * * Europe/Berlin]";
    private static final String TICK = "ticker.tick [rate PT0.05S]";

    static class FailingReports {

        @Scheduled(cron = "0 0 2 * * *", zone = "Europe/Berlin")
        void nightly() {
            throw new IllegalStateException("As in the samples");
        }
    }

    @AutoClose
    private final BootNodes nodes = new BootNodes();

    @Test
    void theTablesAreThoseOfTheSample() throws IOException {
        try (TestDatabase sample = TestDatabase.h2()) {
            sample.execute(StoredFormatIT.text("format-1/tables.sql"));

            assertStores(nodes.node(), () -> contents(nodes.database), contents(sample));
        }
    }

    @Test
    void theZooKeeperNodesAreThoseOfTheSample(@TempDir Path folder) throws Exception {
        try (Ensemble ensemble = new Ensemble(folder);
                CuratorFramework operator =
                        CuratorFrameworkFactory.newClient(ensemble.connectString(), new RetryOneTime(1))) {
            operator.start();

            assertStores(
                    nodes.node().withPropertyValues("leader.zookeeper.connect-string=" + ensemble.connectString()),
                    () -> lastingNodesFrom("billing", operator),
                    StoredFormatIT.sampleNodes());
        }
    }

    private void assertStores(ApplicationContextRunner runner, Callable<List<String>> stored, List<String> sample) {
        runner.withPropertyValues("leader.node-name=old")
                .withBean("reports", FailingReports.class)
                .withBean("ticker", Ticker.class, () -> new Ticker(nodes.fires, "tick"))
                .run(node -> {
                    ElectionSchedules schedules = node.getBean(ElectionSchedules.class);
                    Patience.eventually()
                            .until(() -> schedules.getTasks().get(0).nextFire() != null);
                    bringForward(NIGHTLY, schedules.store());
                    Patience.eventually()
                            .until(() -> schedules.getTasks().get(0).lastFire() != null);
                    schedules.pause(NIGHTLY);
                    Patience.eventually()
                            .until(() -> schedules.getTasks().get(0).lastFire().finishedAt() != null);
                    // A leader stores its roster only as it hands over.
                    schedules.flush();

                    Patience.eventually()
                            .untilAsserted(() -> assertThat(withoutWhatVaries(stored.call()))
                                    .containsExactlyInAnyOrderElementsOf(withoutWhatVaries(sample)));
                });
    }

    private static void bringForward(String task, FireStore store) {
        Ledger ledger = new Ledger(store);
        ledger.edit(Map.of(task, row -> row.record().withNext(store.now())));
        ledger.notifyLeader();
    }

    /** Times and terms, the number of a claim, a node's random suffix, and the order within a roster. */
    private static List<String> withoutWhatVaries(List<String> lines) {
        return lines.stream()
                .map(line -> line.replaceAll("\\b\\d{13}-\\d+", "CLAIM")
                        .replaceAll("\\b\\d{13}\\b", "TIME")
                        .replaceAll("(#|%23)\\p{XDigit}{8}", "$1SUFFIX")
                        .replace(TICK + "\\n" + NIGHTLY, NIGHTLY + "\\n" + TICK))
                .toList();
    }

    /** Without the values of the columns that only count changes. */
    private static List<String> contents(TestDatabase database) {
        return Stream.of(
                        "select table_name, ordinal_position, column_name, data_type, character_maximum_length, is_nullable"
                                + " from information_schema.columns where table_schema = 'PUBLIC'",
                        "select table_name, ordinal_position, column_name from information_schema.key_column_usage",
                        "select * from cb_schema",
                        "select * except (revision) from cb_leader",
                        "select * from cb_leader_node",
                        "select * except (version) from cb_leader_task")
                .flatMap(query -> new JdbcTemplate(database.dataSource()).queryForList(query).stream())
                .map(row -> inOneLine(row.toString()))
                .toList();
    }

    private static List<String> lastingNodesFrom(String path, CuratorFramework operator) throws Exception {
        List<String> lines = new ArrayList<>();
        Stat stat = new Stat();
        byte[] data = operator.getData().storingStatIn(stat).forPath("/cluster-boost/" + path);
        if (stat.getEphemeralOwner() == 0) {
            lines.add(inOneLine(path + " " + new String(data, UTF_8)).strip());
            for (String child : operator.getChildren().forPath("/cluster-boost/" + path)) {
                lines.addAll(lastingNodesFrom(path + "/" + child, operator));
            }
        }
        return lines;
    }

    private static String inOneLine(String text) {
        return text.replace("\n", "\\n");
    }
}
