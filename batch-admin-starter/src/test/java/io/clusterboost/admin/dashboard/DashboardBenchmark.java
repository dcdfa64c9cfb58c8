package io.clusterboost.admin.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.test.DatabaseServer;
import io.clusterboost.test.Nodes;
import io.clusterboost.test.TestDatabase;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.http.HttpMethod;
import org.springframework.http.ResponseEntity;
import org.springframework.jdbc.core.JdbcTemplate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Times a job that keeps all cores busy, with and without its page open. One page's cost is below the noise between
 * runs, so it also sends the requests of ten. No suite runs it.
 */
class DashboardBenchmark {

    private static final int ROWS = Integer.getInteger("rows", 2_000_000);
    private static final int REJECTS = 200;
    private static final int WARM_UPS = Integer.getInteger("warmups", 2);
    private static final int ROUNDS = Integer.getInteger("rounds", 15);
    private static final Duration TICK = Duration.ofMillis(200);

    private enum Audience {
        NOBODY,
        /** Each page asks every two seconds, so ten ask once a tick. */
        REQUESTS_OF_TEN_PAGES,
        CHROMIUM_ON_THE_SAME_CORES
    }

    private Client node;
    private JdbcTemplate jdbc;
    private Browser browser;

    @Test
    void measure(@TempDir Path downloads) {
        try (DatabaseServer postgres = DatabaseServer.postgres()
                        .durable()
                        .setting("shared_buffers", "1GB")
                        .setting("max_wal_size", "16GB")
                        .setting("autovacuum", "off")
                        .start();
                TestDatabase database = postgres.createDatabase();
                Nodes nodes = Nodes.of(SampleNode.on(database, ROWS, REJECTS).withJvmDefaults());
                Browser chromium = new Browser(downloads)) {
            database.execute("vacuum (freeze, analyze) orders", "alter table invoices add primary key (id)");
            node = SampleNode.clientOf(nodes.start());
            jdbc = new JdbcTemplate(database.dataSource());
            browser = chromium;
            Map<Audience, List<Double>> millis = new EnumMap<>(Audience.class);
            List<Audience> order = new ArrayList<>(List.of(Audience.values()));
            for (int round = -WARM_UPS; round < ROUNDS; round++) {
                for (Audience audience : order) {
                    double time = run(audience);
                    if (round >= 0) {
                        millis.computeIfAbsent(audience, first -> new ArrayList<>())
                                .add(time);
                    }
                }
                Collections.rotate(order, 1);
            }
            millis.forEach((audience, times) -> report(audience, times, millis.get(Audience.NOBODY)));
        }
    }

    private double run(Audience audience) {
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
                .isEqualTo(ROWS - REJECTS);
        JsonNode execution = node.get("/executions/" + id).get("execution");
        return execution.get("endTime").asDouble() - execution.get("startTime").asDouble();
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

    /** Compares within each round, so that drift cancels out. */
    private static void report(Audience audience, List<Double> times, List<Double> alone) {
        double[] percent = IntStream.range(0, times.size())
                .mapToDouble(round -> 100 * (times.get(round) / alone.get(round) - 1))
                .toArray();
        double mean = Arrays.stream(percent).average().orElseThrow();
        double squares = Arrays.stream(percent)
                .map(each -> (each - mean) * (each - mean))
                .sum();
        System.out.printf(
                Locale.ROOT,
                "%-28s median %,9.0f rows/s, slower by %+.1f%% +- %.1f (two standard errors)%n",
                audience,
                ROWS * 1000 / times.stream().sorted().toList().get(times.size() / 2),
                mean,
                2 * Math.sqrt(squares / (percent.length - 1) / percent.length));
    }
}
