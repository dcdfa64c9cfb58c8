package io.clusterboost.combined;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.clusterboost.ignite.Cluster;
import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.http.MediaType;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.client.RestClient;

/** A tool makes the tables, and every feature runs as a user who has exactly the rights that the manual gives. */
@ExtendWith(OutputCaptureExtension.class)
class GrantsIT {

    private static final int ITEMS = 20;
    private static final String WITHOUT_IGNITE =
            "--spring.autoconfigure.exclude=io.clusterboost.ignite.ClusterAutoConfiguration";

    @TempDir
    Path folder;

    private TestDatabase owner;
    private TestDatabase user;
    private List<String> grants;
    private RestClient api;

    @Test
    void onPostgresWithIgnite(CapturedOutput output) throws IOException {
        try (TestDatabase database = TestDatabase.postgres()) {
            database.execute("revoke all on schema public from public");
            prepare(database, MigrationTool.FLYWAY, "postgresql", "timestamptz", "PostgreSQL");
            try (ConfigurableApplicationContext node = start()) {
                assertThat(node.getBean(Cluster.class).runBean(Shop.Echo.class, "hello"))
                        .containsExactly("hello");
                useTheCommonFeatures(node, output);
            }
            useTheFeaturesThatNeedMore();
        }
    }

    @Test
    @Tag("servers")
    void onMariaDbWithoutIgnite(CapturedOutput output) throws IOException {
        try (TestDatabase database = TestDatabase.mariadb()) {
            prepare(database, MigrationTool.LIQUIBASE, "mariadb", "timestamp", "MariaDB and MySQL");
            owner.execute("revoke show view on " + owner.name() + ".* from " + user.username());
            try (ConfigurableApplicationContext node = start(WITHOUT_IGNITE)) {
                useTheCommonFeatures(node, output);
            }
            useTheFeaturesThatNeedMore();
        }
    }

    private void prepare(TestDatabase database, MigrationTool tool, String scripts, String stampType, String heading)
            throws IOException {
        owner = database;
        Files.createDirectory(folder.resolve("in"));
        user = database.createUser();
        tool.migrate(owner, folder, List.of(Scripts.ofSpringBatch(scripts)), true);

        String columns = " (id bigint primary key, name varchar(20) not null, changed_at %s default now() not null)"
                .formatted(stampType);
        owner.execute("create table item" + columns, "create table forbidden" + columns);
        grant("grant select on item to app; grant select on forbidden to app");
        for (int id = 1; id <= ITEMS; id++) {
            owner.execute("insert into item (id, name) values (%1$d, 'item %1$d')".formatted(id));
        }
        Stream.concat(EveryFeature.TARGETS.stream(), Stream.of("spoilt")).forEach(table -> {
            owner.execute("create table " + table + columns);
            grant("grant select, insert, update, delete on " + table + " to app");
        });
        grants = Manual.blocks("operations/grants.md", heading);
        grant(grants.get(0));
        assertThatThrownBy(() -> user.execute("create table own (id int)")).hasMessageContaining("denied");
    }

    private void grant(String statements) {
        owner.execute(statements
                .replaceAll("\\bto app\\b", "to " + user.username())
                .replace("shop.", owner.name() + ".")
                .strip()
                .split(";"));
    }

    private ConfigurableApplicationContext start(String... arguments) {
        ConfigurableApplicationContext node = new SpringApplicationBuilder(EveryFeature.class)
                .properties(user.springProperties())
                .properties(
                        "folder=" + folder,
                        "spring.batch.job.enabled=false",
                        "spring.data.jpa.repositories.enabled=false",
                        "server.address=127.0.0.1",
                        "server.port=0",
                        "batch.admin.open-on-loopback=true",
                        "batch.cleanup-interval=200ms",
                        "logging.level.root=warn")
                .run(arguments);
        api = RestClient.builder()
                .baseUrl("http://127.0.0.1:" + node.getEnvironment().getProperty("local.server.port") + "/api")
                .defaultHeader("Content-Type", MediaType.APPLICATION_JSON_VALUE)
                .build();
        return node;
    }

    private void useTheCommonFeatures(ConfigurableApplicationContext node, CapturedOutput output) throws IOException {
        post("/jobs/scheduled/schedule", Map.of("initialDelay", 0));
        post("/routines/night/backfill", Map.of("from", "2026-01-01", "to", "2026-01-01"));
        assertThat(run("common")).startsWith("COMPLETED");
        Files.move(folder.resolve("items.csv"), folder.resolve("in/items.csv"));
        assertThat(node.getBean(EveryFeature.class).sent).hasSize(ITEMS);
        assertThat(count("cb_reject")).isOne();
        await().atMost(Duration.ofMinutes(1))
                .until(() -> count("checked") == ITEMS
                        && count("received") == ITEMS
                        && count("daily") == ITEMS
                        && node.getBean(Shop.Ticker.class).ticks.get() > 0);
        Stream.of(
                        "/jobs",
                        "/jobinstances?jobName=common",
                        "/jobexecutions",
                        "/schedules",
                        "/routines",
                        "/inboxes",
                        "/nodes")
                .forEach(path -> api.get().uri(path).retrieve().toBodilessEntity());
        // The clean-up has run once the checkpoints are gone.
        await().atMost(Duration.ofMinutes(1)).until(() -> count("cb_partition") == 0);
        assertThat(output).doesNotContain("denied", "will be slow");

        assertThat(run("forbidden").lines().findFirst().orElseThrow())
                .startsWith("FAILED")
                .contains("The database user lacks a right", "forbidden");
    }

    /** In a new node, since a session on MariaDB keeps the rights to its database that it began with. */
    private void useTheFeaturesThatNeedMore() {
        grant(grants.get(1));
        ConfigurableApplicationContext node = start(WITHOUT_IGNITE);
        try (node) {
            assertThat(run("demanding")).startsWith("COMPLETED");
        }
        assertThat(EveryFeature.TARGETS)
                .allSatisfy(table -> assertThat(count(table)).isEqualTo(ITEMS));
    }

    /** Gives the job's status and its exit message. */
    private String run(String job) {
        Object id = post("/jobs/" + job + "/start", Map.of()).get("executionId");
        JdbcTemplate database = new JdbcTemplate(owner.dataSource());
        String query = "select concat(status, ' ', exit_message) from BATCH_JOB_EXECUTION"
                + " where end_time is not null and job_execution_id = " + id;
        return await().atMost(Duration.ofMinutes(1))
                .until(() -> database.queryForList(query, String.class), ended -> !ended.isEmpty())
                .get(0);
    }

    private Map<?, ?> post(String path, Map<String, ?> body) {
        return api.post().uri(path).body(body).retrieve().body(Map.class);
    }

    private long count(String table) {
        return new JdbcTemplate(owner.dataSource()).queryForObject("select count(*) from " + table, Long.class);
    }
}
