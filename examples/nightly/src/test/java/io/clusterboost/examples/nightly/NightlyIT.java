package io.clusterboost.examples.nightly;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.test.Application;
import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import io.clusterboost.test.TestDatabase;
import java.math.BigDecimal;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcTemplate;

class NightlyIT {

    private static final int DAYS = 8;
    private static final Application NIGHTLY =
            Application.of(Nightly.class).withArguments("--server.port=0", "--server.shutdown=immediate");

    @Test
    void runsOnItsEmbeddedDatabase() throws Exception {
        try (ConfigurableApplicationContext context =
                SpringApplication.run(Nightly.class, "--server.port=0", "--server.shutdown=immediate")) {
            JdbcTemplate jdbc = context.getBean(JdbcTemplate.class);

            backfill(context.getEnvironment().getProperty("local.server.port"), 2);

            awaitCompleted(jdbc, 6);
            assertThat(jdbc.queryForList("select euros from statement where account = 100", BigDecimal.class))
                    .containsExactly(new BigDecimal("11498.85"), new BigDecimal("11498.85"));
            String metric = "clusterboost_routine_deadline_seconds";
            assertThat(Path.of("../../deploy/monitoring/alerts.yaml")).content().contains(metric + "[");
            String port = context.getEnvironment().getProperty("local.server.port");
            assertThat(URI.create("http://127.0.0.1:" + port + "/actuator/prometheus")
                            .toURL()
                            .openStream())
                    .asString(StandardCharsets.UTF_8)
                    .contains(metric + "{routine=\"night\"}");
        }
    }

    @Test
    void eachJobRunsOnceAndInOrderThoughNodesAreKilled() throws Exception {
        try (TestDatabase database = TestDatabase.postgres();
                Nodes nodes = Nodes.of(NIGHTLY.withDatabase(database))) {
            JdbcTemplate jdbc = new JdbcTemplate(database.dataSource());
            Node first = nodes.start();
            String port = portOf(first);
            Node second = nodes.start();
            portOf(second);

            backfill(port, DAYS);
            awaitCompleted(jdbc, 4);
            killAtWork(first, jdbc);
            awaitCompleted(jdbc, 11);
            killAtWork(second, jdbc);
            nodes.start();
            awaitCompleted(jdbc, 3 * DAYS);

            assertThat(count(jdbc, "statement")).isEqualTo(300 * DAYS);
            assertThat(count(jdbc, "batch_job_instance")).isEqualTo(3 * DAYS);
            assertThat(count(jdbc, "batch_job_execution where status = 'COMPLETED'"))
                    .isEqualTo(3 * DAYS);
            assertThat(count(jdbc, "batch_job_execution where exit_message like '%was lost%'"))
                    .isPositive();
            assertThat(count(jdbc, """
                    cb_routine_run early join cb_routine_run late
                      on (early.business_date, early.job_name = 'statements') < (late.business_date, late.job_name = 'statements')
                    where late.started_at < early.ended_at""")).as("runs that began too soon").isZero();
        }
    }

    /** A lock on the statements holds a job up, so the night is under way when the node dies. */
    private static void killAtWork(Node node, JdbcTemplate jdbc) {
        jdbc.execute((ConnectionCallback<Void>) connection -> {
            connection.setAutoCommit(false);
            connection.createStatement().execute("lock table statement in exclusive mode");
            await().atMost(Duration.ofSeconds(60))
                    .until(() -> count(jdbc, "pg_locks where not granted and relation = 'statement'::regclass") > 0);
            node.kill();
            connection.rollback();
            return null;
        });
    }

    private static String portOf(Node node) {
        return node.awaitOutput("started on port (\\d+)").group(1);
    }

    private static void backfill(String port, int days) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(
                        URI.create("http://127.0.0.1:" + port + "/api/routines/night/backfill"))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(
                        "{\"from\": \"2026-01-01\", \"to\": \"2026-01-%02d\"}".formatted(days)))
                .build();
        assertThat(HttpClient.newHttpClient()
                        .send(request, HttpResponse.BodyHandlers.ofString())
                        .body())
                .isEqualTo("{\"dates\":" + days + "}");
    }

    private static void awaitCompleted(JdbcTemplate jdbc, int runs) {
        await().pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofSeconds(90))
                .until(() -> count(jdbc, "cb_routine_run where state = 'COMPLETED' and origin = 'BACKFILL'") >= runs);
    }

    private static int count(JdbcTemplate jdbc, String rows) {
        return jdbc.queryForObject("select count(*) from " + rows, Integer.class);
    }
}
