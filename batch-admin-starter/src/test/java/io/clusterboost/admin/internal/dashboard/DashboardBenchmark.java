package io.clusterboost.admin.internal.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.harness.Options;
import io.clusterboost.harness.Race;
import io.clusterboost.harness.Servers;
import io.clusterboost.test.DatabaseServer;
import io.clusterboost.test.Nodes;
import io.clusterboost.test.TestDatabase;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.http.HttpMethod;
import org.springframework.http.ResponseEntity;
import org.springframework.jdbc.core.JdbcTemplate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Times a job that keeps all cores busy, with and without its page open. One page's cost is below the noise between
 * runs, so it also sends the requests of ten.
 */
class DashboardBenchmark {

    private static final int REJECTS = 200;

    private static final Duration TICK = Duration.ofMillis(200);

    private enum Audience {
        NOBODY,
        /** Each page asks every two seconds, so ten ask once a tick. */
        REQUESTS_OF_TEN_PAGES,
        CHROMIUM_ON_THE_SAME_CORES
    }

    private final int rows;
    private final Client node;
    private final JdbcTemplate jdbc;
    private final Browser browser;

    private DashboardBenchmark(int rows, Client node, JdbcTemplate jdbc, Browser browser) {
        this.rows = rows;
        this.node = node;
        this.jdbc = jdbc;
        this.browser = browser;
    }

    static void run(Options options) {
        int rows = options.number("rows", 2_000_000);
        try (DatabaseServer postgres = Servers.roomyPostgres().start();
                TestDatabase database = postgres.createDatabase();
                Nodes nodes = Nodes.of(SampleNode.on(database, rows, REJECTS).withJvmDefaults());
                Browser browser = new Browser(Path.of("target").toAbsolutePath())) {
            database.execute("vacuum (freeze, analyze) orders", "alter table invoices add primary key (id)");
            DashboardBenchmark benchmark = new DashboardBenchmark(
                    rows, SampleNode.clientOf(nodes.start()), new JdbcTemplate(database.dataSource()), browser);
            Race race = new Race("A job and who watches it", rows);
            for (Audience audience : Audience.values()) {
                race.enter(audience.name(), () -> benchmark.time(audience));
            }
            race.run(options.withDefaults("rounds=15"));
        }
    }

    private Duration time(Audience audience) {
        if (audience == Audience.CHROMIUM_ON_THE_SAME_CORES) {
            browser.open(node.url() + "/batch/#/jobs");
            browser.sees("All jobs");
        }
        jdbc.execute("truncate invoices; checkpoint");
        long id = node.post("/jobs/invoices/start", "{\"month\": \"2027-01\"}")
                .get("executionId")
                .asLong();
        if (audience == Audience.CHROMIUM_ON_THE_SAME_CORES) {
            browser.script("location.hash = '#/executions/" + id + "'");
        }
        AtomicLong due = new AtomicLong(System.nanoTime());
        await().pollInSameThread()
                .pollInterval(TICK)
                .atMost(Duration.ofMinutes(1))
                .until(() -> {
                    while (audience == Audience.REQUESTS_OF_TEN_PAGES && System.nanoTime() - due.get() >= 0) {
                        due.addAndGet(TICK.toNanos());
                        askAsThePageDoes(id);
                    }
                    return jdbc.queryForObject(
                            "select end_time is not null from batch_job_execution where job_execution_id = ?",
                            Boolean.class,
                            id);
                });
        if (audience == Audience.CHROMIUM_ON_THE_SAME_CORES) {
            browser.sees("Partitions by node");
            browser.open("about:blank");
        }
        assertThat(jdbc.queryForObject("select count(*) from invoices", Integer.class))
                .isEqualTo(rows - REJECTS);
        JsonNode execution = node.get("/executions/" + id).get("execution");
        return Duration.ofMillis(
                execution.get("endTime").asLong() - execution.get("startTime").asLong());
    }

    private void askAsThePageDoes(long id) {
        JsonNode detail = JsonMapper.shared().readTree(ask("/executions/" + id));
        for (JsonNode step : detail.get("steps")) {
            ask("/steps/" + step.get("stepExecutionId") + "/progress");
            ask("/steps/" + step.get("stepExecutionId") + "/rejects?count=10");
        }
    }

    private String ask(String path) {
        ResponseEntity<String> reply = node.send(HttpMethod.GET, path, null);
        assertThat(reply.getStatusCode().value()).isEqualTo(200);
        return reply.getBody();
    }
}
