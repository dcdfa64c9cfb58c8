package io.clusterboost.examples.csv2db;

import static io.clusterboost.examples.csv2db.Curl.awaitField;
import static io.clusterboost.examples.csv2db.Curl.curl;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.core.JdbcTemplate;
import tools.jackson.databind.JsonNode;

/** Replays the guide of JBeret's sample application, with curl. */
@Tag("servers")
@ExtendWith(OutputCaptureExtension.class)
class GuideIT {

    private static final String JSON = "Content-Type:application/json";

    @TempDir
    private static Path input;

    private static ConfigurableApplicationContext application;
    private static String root;
    private static String api;

    @BeforeAll
    static void start() {
        application = SpringApplication.run(
                Csv2Db.class, "--server.port=0", "--server.shutdown=immediate", "--csv2db.input=" + input);
        root = "http://127.0.0.1:" + application.getEnvironment().getProperty("local.server.port") + "/intro-jberet/";
        api = root + "api";
    }

    @AfterAll
    static void stop() {
        application.close();
    }

    @Test
    void theWelcomePageLinksToTheDashboard() {
        assertThat(curl(root).body()).contains("href=\"batch/\"");
        assertThat(curl(root + "batch/").status()).isEqualTo(200);
    }

    @Test
    void aStartLoadsAHundredFilmsAndCannotBeStoppedAfterwards() throws IOException {
        String href = post(api + "/jobs/csv2db/start").json(201).get("href").asString();
        awaitField("batchStatus", "COMPLETED", href);

        JsonNode steps = curl(href + "/stepexecutions/").json(200);
        assertThat(steps.findValuesAsString("stepName")).containsExactly("csv2db.step1", "csv2db.step2");
        Map<String, Long> metrics = new HashMap<>();
        curl(href + "/stepexecutions/" + steps.get(1).get("stepExecutionId"))
                .json(200)
                .get("metrics")
                .forEach(metric -> metrics.put(
                        metric.get("type").asString(), metric.get("value").asLong()));
        assertThat(metrics).hasSize(8).containsAllEntriesOf(Map.of("READ_COUNT", 100L, "WRITE_COUNT", 100L));
        // Each partition may end with a short chunk.
        assertThat(metrics.get("COMMIT_COUNT")).isGreaterThanOrEqualTo(10);
        assertHoldsTheFilms(application.getBean(DataSource.class));
        assertThat(post(href + "/stop").json(400).get("type").asString()).isEqualTo("JobExecutionNotRunningException");
    }

    @Test
    void aRestartWithTheRightHostCompletesTheSameInstance(CapturedOutput output) throws IOException {
        try (TestDatabase postgres = TestDatabase.postgres();
                Socket neverListening = new Socket()) {
            neverListening.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            JsonNode first = post(
                            api + "/jobs/csv2db/start?db.host=127.0.0.1:" + neverListening.getLocalPort(),
                            login(postgres))
                    .json(201);
            awaitField("batchStatus", "FAILED", first.get("href").asString());
            assertThat(reason(first)).contains("refused");

            JsonNode second = post(first.get("href").asString() + "/restart?db.host=" + host(postgres))
                    .json(200);

            JsonNode completed =
                    awaitField("batchStatus", "COMPLETED", second.get("href").asString());
            assertThat(completed.get("jobInstanceId")).isEqualTo(first.get("jobInstanceId"));
            assertThat(completed.at("/jobParameters/db.password").asString()).isEqualTo("******");
            assertHoldsTheFilms(postgres.dataSource());
            assertThat(output).doesNotContain(postgres.password());
        }
    }

    @Test
    void aRestartIsRefusedWhereTheCheckpointsAreNot() throws IOException {
        Files.writeString(input.resolve("twice.csv"), films() + "1,Again,2000000,2031-01-01\n");
        try (TestDatabase other = TestDatabase.postgres()) {
            String href = post(api + "/jobs/csv2db/start?resource=twice.csv")
                    .json(201)
                    .get("href")
                    .asString();
            awaitField("batchStatus", "FAILED", href);
            other.execute("create table MOVIES (rank int primary key, tit text, grs numeric, opn date)");

            JsonNode refusal =
                    post(href + "/restart?db.host=" + host(other), login(other)).json(409);

            assertThat(refusal.get("message").asString()).contains("csv2db.step2", "lacks its checkpoints");
            new JdbcTemplate(application.getBean(DataSource.class)).execute("delete from MOVIES where rank = 1");
            String loss = post(href + "/restart").json(409).get("message").asString();
            assertThat(loss).contains("now holds fewer");
            String acceptance = loss.replaceFirst(".*(acceptChange=\\w+).*", "$1");
            awaitField(
                    "batchStatus",
                    "COMPLETED",
                    post(href + "/restart?" + acceptance).json(200).get("href").asString());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            x,Title,2000000,2031-01-01  | rank
            1,,2000000,2031-01-01       | tit
            1,Title,999999,2031-01-01   | grs
            1,Title,2000000,2031-02-30  | opn
            """)
    void aBadRowFailsTheJobAndAnAbandonedOneCannotRestart(String row, String column) throws IOException {
        Files.writeString(input.resolve(column + ".csv"), "rank,tit,grs,opn\n" + row + "\n");
        JsonNode started =
                post(api + "/jobs/csv2db/start?resource=" + column + ".csv").json(201);
        String href = started.get("href").asString();
        awaitField("batchStatus", "FAILED", href);
        assertThat(reason(started)).contains("line 2").containsIgnoringCase("column " + column);

        assertThat(post(href + "/abandon").status()).isEqualTo(204);

        awaitField("batchStatus", "ABANDONED", href);
        assertThat(post(href + "/restart").json(409).get("type").asString()).isEqualTo("JobRestartException");
    }

    @Test
    void aScheduleIsDoneOnceItHasLaunched() {
        ZonedDateTime soon = ZonedDateTime.now(ZoneOffset.UTC).plusSeconds(4);
        String once = """
                {"scheduleExpression": {"year": "%d", "month": "%d", "dayOfMonth": "%d", "hour": "%d", "minute": "%d", "second": "%d", "timezone": "UTC"}}""".formatted(
                        soon.getYear(),
                        soon.getMonthValue(),
                        soon.getDayOfMonth(),
                        soon.getHour(),
                        soon.getMinute(),
                        soon.getSecond());

        JsonNode schedule = post(api + "/jobs/csv2db/schedule", once).json(200);

        assertThat(schedule.get("status").asString()).isEqualTo("SCHEDULED");
        JsonNode launched = awaitField(
                        "status",
                        "DONE",
                        api + "/schedules/" + schedule.get("id").asString())
                .get("jobExecutionIds");
        assertThat(launched).hasSize(1);
        awaitField("batchStatus", "COMPLETED", api + "/jobexecutions/" + launched.get(0));
    }

    @Test
    void aScheduleIsCancelledByGet() {
        String schedule = api + "/schedules/"
                + post(api + "/jobs/csv2db/schedule", "{\"jobName\":\"csv2db\", \"initialDelay\":1, \"interval\":60}")
                        .json(200)
                        .get("id")
                        .asString();

        assertThat(curl(schedule + "/cancel").body()).isEqualTo("true");
        assertThat(curl(schedule).json(200).get("status").asString()).isEqualTo("CANCELLED");
    }

    @Test
    void aUrlIsReadButARedirectIsNotFollowed() throws IOException {
        byte[] films = films().getBytes(StandardCharsets.UTF_8);
        HttpServer files = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        files.createContext("/", exchange -> {
            boolean moved = exchange.getRequestURI().getPath().equals("/in/moved.csv");
            exchange.getResponseHeaders().set("Location", "/elsewhere.csv");
            exchange.sendResponseHeaders(moved ? 302 : 200, moved ? -1 : films.length);
            exchange.getResponseBody().write(films, 0, moved ? 0 : films.length);
            exchange.close();
        });
        files.start();
        try {
            Inputs inputs = new Inputs(new Csv2DbProperties(
                    "http://127.0.0.1:" + files.getAddress().getPort() + "/in", List.of()));

            assertThat(inputs.named(name -> Optional.of("films.csv")).getContentAsByteArray())
                    .isEqualTo(films);
            assertThat(inputs.named(name -> Optional.of("moved.csv")).getContentAsByteArray())
                    .isEmpty();
        } finally {
            files.stop(0);
        }
    }

    private static Curl post(String url) {
        return curl("-X", "POST", "-H", JSON, url);
    }

    private static Curl post(String url, String body) {
        return curl("-X", "POST", "-H", JSON, "-d", body, url);
    }

    private static String reason(JsonNode execution) {
        return curl(api + "/executions/" + execution.get("executionId"))
                .json(200)
                .at("/execution/reason")
                .asString();
    }

    private static String host(TestDatabase database) {
        return URI.create(database.url().substring("jdbc:".length())).getAuthority();
    }

    private static String login(TestDatabase database) {
        return "{\"db.name\": \"%s\", \"db.user\": \"%s\", \"db.password\": \"%s\"}"
                .formatted(database.name(), database.username(), database.password());
    }

    private static String films() throws IOException {
        return new ClassPathResource("movies.csv").getContentAsString(StandardCharsets.UTF_8);
    }

    private static void assertHoldsTheFilms(DataSource database) throws IOException {
        BigDecimal gross = films().lines()
                .skip(1)
                .map(line -> new BigDecimal(line.replaceAll(".*,([\\d.]+),[\\d-]+", "$1")))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
        JdbcTemplate jdbc = new JdbcTemplate(database);

        assertThat(jdbc.queryForObject("select count(*) from MOVIES", Integer.class))
                .isEqualTo(100);
        assertThat(jdbc.queryForObject("select sum(grs) from MOVIES", BigDecimal.class))
                .isEqualByComparingTo(gross);
    }
}
