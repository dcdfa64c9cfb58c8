package io.clusterboost.combined;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;

/**
 * Makes a sample for {@link StoredFormatIT} in {@code target/sample}, and runs only when it is named. The dump is taken
 * while the nodes work, so it holds what the loss of all nodes would leave.
 */
class StoredSample {

    /** Only a node of an Ignite cluster signs its row, and such a cluster does not use {@code cb_work}. */
    @EnableAutoConfiguration(
            excludeName = "org.springframework.boot.hibernate.autoconfigure.HibernateJpaAutoConfiguration")
    static class Neighbour {}

    @Test
    void write() throws Exception {
        DepotNode.emptyTheFolder();
        try (DepotDatabase database = new DepotDatabase()) {
            createTables(database);
            try (DepotNode first = new DepotNode(database, "node1", "troubled=true")) {
                first.awaitRows("select count(*) from cb_task_error", "1");
                leaveSteps(first, database);
                leaveChanges(first, database);
                leaveLaunchers(first);
                ConfigurableApplicationContext neighbour = DepotNode.builder(Neighbour.class, database, "node3")
                        .properties(
                                "spring.application.name=neighbour",
                                "cluster.address=127.0.0.1",
                                "cluster.secret=" + UUID.randomUUID())
                        .run();
                try (neighbour;
                        DepotNode second = new DepotNode(database, "node2", "troubled=true")) {
                    second.start("spread", "1");
                    second.awaitRows("select count(*) > 0 from cb_work where taken = 1", "t");
                    second.awaitRows("select count(*) > 20 from called", "t");
                    Path folder = Files.createDirectories(Path.of("target", "sample"));
                    Files.write(folder.resolve("database.sql"), dump(database));
                    first.depot.gate.countDown();
                }
            }
        }
    }

    private static void createTables(DepotDatabase database) {
        database.execute(Scripts.ofSpringBatch("postgresql"));
        for (String table :
                "item price rate loaded announced frozen synced replaced called daily copied received".split(" ", -1)) {
            database.execute("create table " + table + " (id bigint primary key, name varchar(20) not null)");
        }
        database.execute(
                "insert into item select id, 'item ' || id from generate_series(1, %d) id".formatted(Depot.ITEMS),
                "insert into price select * from item",
                "alter table price add changed_at timestamptz default '2020-01-01 00:00Z' not null",
                "insert into rate select id, 'old' from generate_series(1, %d) id"
                        .formatted(2 * Depot.RATES_PER_CHUNK + 5));
    }

    private static void leaveSteps(DepotNode node, DepotDatabase database) throws IOException {
        Files.writeString(
                Depot.FOLDER.resolve("items.csv"),
                DepotNode.csv(1, Depot.ITEMS).replace("\n7,", "\nseven,bad key\n8,too,long\n7,"));
        for (String job : List.of("load", "send", "freeze")) {
            node.start(job, "1");
            node.awaitExecutions(job, "FAILED");
        }
        node.depot.troubled = false;
        node.start("replace", "1");
        node.awaitExecutions("replace", "COMPLETED");
        database.execute(
                "update rate set name = 'new' where id = 3",
                "delete from rate where id = 4",
                "update rate set name = 'void' where id = 5");
        node.depot.troubled = true;
        node.start("replace", "2");
        node.awaitExecutions("replace", "COMPLETED", "FAILED");
    }

    /** A run that has set the mark, one that has failed, and one that has read behind it beside an open transaction. */
    private static void leaveChanges(DepotNode node, DepotDatabase database) throws SQLException {
        node.depot.troubled = false;
        node.start("sync", "1");
        node.awaitExecutions("sync", "COMPLETED");
        database.execute("update price set name = 'dearer', changed_at = now() where id between 31 and 70");
        node.depot.troubled = true;
        node.start("sync", "2");
        node.awaitExecutions("sync", "COMPLETED", "FAILED");
        node.depot.troubled = false;
        try (Connection open = database.dataSource.getConnection();
                Statement statement = open.createStatement()) {
            open.setAutoCommit(false);
            statement.execute("update price set name = 'late', changed_at = now() where id = 80");
            node.start("sync", "3");
            node.awaitExecutions("sync", "COMPLETED", "FAILED", "COMPLETED");
            open.commit();
        }
        node.depot.troubled = true;
    }

    private static void leaveLaunchers(DepotNode node) throws IOException {
        node.backfill();
        DepotNode.deliver("first.csv", 1, 20);
        node.awaitRows("select state from cb_inbox_file", "LOADED");
        DepotNode.deliver("second.csv", 21, Depot.ITEMS);
        node.awaitRows("select state from cb_inbox_file where is_open = 0 order by arrival_no", "LOADED", "FAILED");
        node.awaitRows("select state from cb_routine_run order by business_date", "COMPLETED", "FAILED", "WAITING");
        Map<?, ?> schedule = node.api
                .post()
                .uri("/jobs/scheduled/schedule")
                .body(Map.of("cron", "0 2 29 2 *", "timezone", "UTC", "jobParameters", Map.of("day(date)", "today-1")))
                .retrieve()
                .body(Map.class);
        // Paused, so that the sample behaves the same on every later day.
        node.api
                .post()
                .uri("/schedules/{id}/pause", schedule.get("id"))
                .retrieve()
                .toBodilessEntity();
    }

    private static List<String> dump(DepotDatabase database) throws IOException, InterruptedException {
        ProcessBuilder command = new ProcessBuilder(
                        "pg_dump",
                        "--rows-per-insert=1000",
                        "--no-owner",
                        "--no-privileges",
                        "--no-toast-compression",
                        "--username=" + database.username,
                        database.url.replaceFirst("jdbc:", ""))
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        command.environment().put("PGPASSWORD", database.password);
        Process dump = command.start();
        List<String> lines = dump.inputReader(UTF_8)
                .lines()
                .filter(line -> !line.matches("|--.*|SET .*|\\\\.*|.*set_config.*"))
                // An inbox gives its job the whole path of the file.
                .map(line -> line.replace(Depot.FOLDER.toAbsolutePath().toString(), Depot.FOLDER.toString()))
                .toList();
        assertThat(dump.waitFor()).isZero();
        assertThat(String.join("\n", lines))
                .doesNotContain(Path.of("").toAbsolutePath().toString());
        return lines;
    }
}
