package io.clusterboost.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.jobs.internal.find.JobCatalog;
import io.clusterboost.jobs.internal.parameters.Parameters;
import io.clusterboost.jobs.internal.parameters.ReservedParameters;
import io.clusterboost.jobs.internal.stop.LocalStops;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.repository.JobRepository;
import tools.jackson.databind.JsonNode;

class LaunchTest {

    private final AdminServer server = AdminServer.shared();

    @Test
    void eachStartIsANewInstanceAndReturnsAtOnce() {
        AdminServer.Reply first = server.post("/jobs/waiting/start?a=1");
        AdminServer.Reply second = server.post("/jobs/waiting/start/?a=1");

        assertThat(first.status()).isEqualTo(201);
        assertThat(first.header("Location"))
                .isEqualTo(first.json().get("href").asString())
                .isEqualTo(server.apiUrl() + "/jobexecutions/" + first.executionId());
        assertThat(first.json().get("exitStatus").isNull()).isTrue();
        assertThat(second.json().get("jobInstanceId")).isNotEqualTo(first.json().get("jobInstanceId"));
        for (long id : new long[] {first.executionId(), second.executionId()}) {
            server.bean(SampleJobs.class).release(id);
            server.awaitStatus(id, "COMPLETED");
        }
    }

    @Test
    void theBodyWinsOverTheQueryAndValuesStayText() {
        JsonNode started = server.post(
                        "/jobs/quick/start?a=query&b=first&b=second",
                        "{\"a\": \"1,java.lang.Long,true\", \"n\": 1.50, \"on\": true}")
                .json();

        assertThat(started.get("jobParameters"))
                .hasToString("{\"a\":\"1,java.lang.Long,true\",\"b\":\"first\",\"n\":\"1.50\",\"on\":\"true\"}");
    }

    @ParameterizedTest
    @CsvSource({"''", "' '", "{}", "null"})
    void anEmptyBodyIsNoParameters(String body) {
        AdminServer.Reply reply = server.post("/jobs/quick/start", body);

        assertThat(reply.status()).isEqualTo(201);
        assertThat(reply.json().get("jobParameters").isNull()).isTrue();
    }

    @Test
    void aNameCanGiveATypeThatARestartKeeps() {
        long first = server.run("failing", "{\"day(date)\": \"2027-01-05\", \"n(long)\": 7}", "FAILED");
        long second = server.post("/jobexecutions/" + first + "/restart?n=8").executionId();

        assertThat(stored(second).getLocalDate("day")).isEqualTo(LocalDate.of(2027, 1, 5));
        assertThat(stored(second).getLong("n")).isEqualTo(8);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    {"clusterboost.start": "x"}  | reserved
                    {"": "x"}                    | name must have
                    {"a\\nb": "x"}               | control character
                    {"a": null}                  | needs a value
                    {"a": "x\\u0000"}            | no NUL
                    {"n(long)": "x"}             | must be a whole number such as 1000, not "x"
                    {"n(long)": ""}              | must be a whole number
                    {"n(file)": "x"}             | not one of
                    {"n(long)": "1", "n": "1"}   | given twice
                    """)
    void refusesParametersThatCannotBeStored(String body, String message) {
        assertThat(server.post("/jobs/quick/start", body).refusal(400, "InvalidJobParametersException"))
                .contains(message);
    }

    @Test
    void refusesParametersPastTheLimits() {
        String many =
                IntStream.rangeClosed(0, 100).mapToObj(n -> "p" + n + "=1").collect(Collectors.joining("&"));

        assertThat(server.post("/jobs/quick/start?" + many).refusal(400, "InvalidJobParametersException"))
                .contains("at most 100");
        assertThat(server.post("/jobs/quick/start?a=" + "x".repeat(2501)).refusal(400, "InvalidJobParametersException"))
                .contains("2500");
        assertThat(server.post("/jobs/quick/start?a=" + "x".repeat(2500)).status())
                .isEqualTo(201);
    }

    @Test
    void aRepeatedKeyGivesTheFirstExecution() {
        String[] key = {"Idempotency-Key", UUID.randomUUID().toString()};
        long first =
                server.send("POST", "/jobs/numbered/start", "{\"a\": 1}", key).executionId();
        server.awaitStatus(first, "COMPLETED");

        assertThat(server.send("POST", "/jobs/numbered/start?a=1", null, key).executionId())
                .isEqualTo(first);
        assertThat(server.send("POST", "/jobs/numbered/start?a=2", null, key)
                        .refusal(422, "IdempotencyKeyReusedException"))
                .contains("[a]");
    }

    @Test
    void aRepeatedKeyIsAnsweredWhenTheParametersAreNoLongerValid() {
        String[] key = {"Idempotency-Key", UUID.randomUUID().toString()};
        long first =
                server.send("POST", "/jobs/strict/start?day=closing", null, key).executionId();
        server.awaitStatus(first, "COMPLETED");
        server.bean(SampleJobs.class).closeDay("closing");

        server.post("/jobs/strict/start?day=closing").refusal(400, "InvalidJobParametersException");
        assertThat(server.send("POST", "/jobs/strict/start?day=closing", null, key)
                        .executionId())
                .isEqualTo(first);
    }

    @Test
    void aRestartDropsAParameterThatIsNull() {
        String path = "/jobexecutions/" + server.run("failing?a=1&b=2", null, "FAILED") + "/restart";

        server.post(path, "{\"clusterboost.start\": null}").refusal(400, "InvalidJobParametersException");
        assertThat(server.post(path, "{\"a\": null}").json().get("jobParameters"))
                .hasToString("{\"b\":\"2\"}");
    }

    @Test
    void aRepeatedKeyGivesTheFirstRestart() {
        String[] key = {"Idempotency-Key", "again"};
        String path = "/jobexecutions/" + server.run("failing", null, "FAILED") + "/restart";
        long second = server.send("POST", path, null, key).executionId();
        server.awaitStatus(second, "FAILED");

        assertThat(server.send("POST", path, null, key).executionId()).isEqualTo(second);
    }

    @Test
    void aJobWithAnIncrementerKeepsItsParametersAndInheritsNone() {
        JobParameters first = stored(server.run("numbered?only=first", null, "COMPLETED"));
        JobParameters second = stored(server.run("numbered?a=b", null, "COMPLETED"));

        assertThat(second.getLong("run.id")).isEqualTo(first.getLong("run.id") + 1);
        assertThat(Parameters.asText(ReservedParameters.without(second))).containsOnlyKeys("run.id", "a");
    }

    @Test
    void aValidatorSeesOnlyTheCallersParameters() {
        server.run("strict?day=1", null, "COMPLETED");

        assertThat(server.post("/jobs/strict/start").refusal(400, "InvalidJobParametersException"))
                .contains("day");
        assertThat(server.post("/jobs/strict/start?day=1&token=abcdef").refusal(400, "InvalidJobParametersException"))
                .doesNotContain("abcdef", "clusterboost");
    }

    @Test
    void aRestartContinuesTheInstanceWithMergedParameters() {
        long first =
                server.run("failing", "{\"ok\": false, \"kept\": \"yes\", \"db.password\": \"tiger-42\"}", "FAILED");

        AdminServer.Reply restarted =
                server.post("/jobs/failing/restart", "{\"ok\": true, \"db.password\": \"******\"}");

        assertThat(restarted.status()).isEqualTo(200);
        JsonNode second = server.awaitStatus(restarted.executionId(), "COMPLETED");
        assertThat(second.get("jobInstanceId"))
                .isEqualTo(server.get("/jobexecutions/" + first).json().get("jobInstanceId"));
        assertThat(Parameters.asText(ReservedParameters.without(stored(restarted.executionId()))))
                .isEqualTo(Map.of("ok", "true", "kept", "yes", "db.password", "tiger-42"));
        assertThat(server.get("/jobexecutions/" + restarted.executionId() + "/stepexecutions")
                        .json()
                        .findValuesAsString("stepName"))
                .containsExactly("failing.step2");
        server.post("/jobexecutions/" + first + "/restart").refusal(400, "JobExecutionNotMostRecentException");
        server.post("/jobexecutions/" + restarted.executionId() + "/restart")
                .refusal(400, "JobExecutionAlreadyCompleteException");
    }

    @Test
    void aRestartCannotChangeAnIdentifyingParameter() throws Exception {
        JobParameters parameters = new JobParametersBuilder()
                .addLocalDate("day", LocalDate.of(2027, 1, 5))
                .toJobParameters();
        long first = server.bean(JobOperator.class)
                .start(server.bean(JobCatalog.class).job("failing").orElseThrow(), parameters)
                .getId();
        String path = "/jobexecutions/" + first + "/restart?ok=true&day=";

        assertThat(server.post(path + "2027-01-06").refusal(400, "InvalidJobParametersException"))
                .contains("'day' identifies");
        server.awaitStatus(server.post(path + "2027-01-05").executionId(), "COMPLETED");
    }

    @Test
    void aRunningExecutionCanOnlyBeStopped() {
        long id = server.run("waiting", null, "STARTED");
        String path = "/jobexecutions/" + id;
        await().pollInterval(Duration.ofMillis(10))
                .until(() -> server.bean(LocalStops.class).runsHere(id));

        server.post(path + "/restart").refusal(409, "JobRestartException");
        server.post(path + "/abandon").refusal(400, "JobExecutionIsRunningException");
        server.post(path + "/recover").refusal(400, "JobExecutionIsRunningException");
        assertThat(server.get("/jobexecutions/running?jobName=waiting").json().findValuesAsString("executionId"))
                .contains(Long.toString(id));
        assertThat(server.post(path + "/stop").status()).isEqualTo(204);

        server.awaitStatus(id, "STOPPED");
        assertThat(server.get("/executions/" + id)
                        .json()
                        .at("/execution/reason")
                        .isNull())
                .isTrue();
        server.post(path + "/stop").refusal(400, "JobExecutionNotRunningException");
        long second = server.post(path + "/restart").executionId();
        server.bean(SampleJobs.class).release(second);
        server.awaitStatus(second, "COMPLETED");
    }

    @Test
    void anExecutionWhoseProcessIsGoneStaysStoppingUntilItIsRecovered() {
        JobExecution orphan = server.bean(JobRepository.class)
                .createJobExecution(
                        "quick",
                        new JobParametersBuilder().addString("lost", "yes").toJobParameters());
        orphan.setStatus(BatchStatus.STARTED);
        server.bean(JobRepository.class).update(orphan);
        String path = "/jobexecutions/" + orphan.getId();

        assertThat(server.post(path + "/stop").status()).isEqualTo(204);
        assertThat(server.post(path + "/stop").status()).isEqualTo(204);
        server.post(path + "/restart").refusal(409, "JobRestartException");

        assertThat(server.post(path + "/recover").status()).isEqualTo(204);
        server.awaitStatus(server.post(path + "/restart").executionId(), "COMPLETED");
    }

    @ParameterizedTest
    @CsvSource({"quick, COMPLETED", "failing, FAILED"})
    void anAbandonedExecutionCannotRestart(String job, String status) {
        long id = server.run(job, null, status);
        String path = "/jobexecutions/" + id;

        assertThat(server.post(path + "/abandon").status()).isEqualTo(204);
        assertThat(server.post(path + "/abandon").status()).isEqualTo(204);

        server.awaitStatus(id, "ABANDONED");
        assertThat(server.post(path + "/restart").refusal(409, "JobRestartException"))
                .contains("ABANDONED");
    }

    private JobParameters stored(long executionId) {
        return server.bean(JobRepository.class).getJobExecution(executionId).getJobParameters();
    }
}
