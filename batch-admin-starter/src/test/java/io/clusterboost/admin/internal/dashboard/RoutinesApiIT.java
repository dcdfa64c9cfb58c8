package io.clusterboost.admin.internal.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.admin.AdminServer;
import io.clusterboost.admin.RoutineJobs;
import io.clusterboost.admin.internal.web.AdminRoutes;
import io.clusterboost.jobs.Jobs;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import tools.jackson.databind.JsonNode;

@Timeout(60)
class RoutinesApiIT {

    @AutoClose
    private static final AdminServer server = AdminServer.start(List.of(RoutineJobs.class));

    /** It checks each reply against the OpenAPI description. */
    private final Client client = new Client(server.url());

    @Test
    void aFailureShowsWhatWaitsForItAndARestartLetsThatGoOn() {
        assertThat(backfill("2026-01-13", "2026-01-13").json().get("dates").asInt())
                .isEqualTo(1);
        awaitState("2026-01-13", "fees", "FAILED");
        assertThat(awaitState("2026-01-13", "statements", "WAITING").get("note").asString())
                .contains("fees");

        assertThat(act("restart", "2026-01-13", "fees").status()).isEqualTo(204);

        awaitState("2026-01-13", "statements", "COMPLETED");
        assertThat(client.get("/routines").at("/0/jobs/2/after").toString()).isEqualTo("[\"fees\",\"rates\"]");
    }

    @Test
    void aCompletedDateRunsAgainOnlyWhenThatIsAskedFor() {
        backfill("2026-02-01", "2026-02-01");
        awaitState("2026-02-01", "statements", "COMPLETED");

        assertThat(backfill("2026-02-01", "2026-02-01").json().get("dates").asInt())
                .isZero();
        act("pass-over", "2026-02-01", "fees").refusal(409, "RoutineStateException");
        server.post("/routines/night/run-again", "{\"date\": \"2026-02-01\"}");

        assertThat(awaitState("2026-02-01", "statements", "COMPLETED")
                        .get("attempt")
                        .asInt())
                .isEqualTo(2);
    }

    @Test
    void aDateThatTheRoutineHasRunIsNotStartedAgain() {
        backfill("2026-03-01", "2026-03-01");
        JsonNode run = awaitState("2026-03-01", "rates", "COMPLETED");

        assertThat(server.post("/jobs/rates/start?day=2026-03-01").refusal(409, "JobInstanceAlreadyExistsException"))
                .contains("execution " + run.get("executionId"));
    }

    @Test
    void aStartByHandIsTheRunOfItsDate() {
        long id = server.run("rates?day=2026-04-01", null, "COMPLETED");

        assertThat(awaitState("2026-04-01", "rates", "COMPLETED")
                        .get("executionId")
                        .asLong())
                .isEqualTo(id);
    }

    @Test
    void whatIdentifiesAJobInCodeDoesSoOverRest() {
        JobParameters first = new JobParametersBuilder().addLong("month", 1L).toJobParameters();
        long inCode = server.bean(Jobs.class).startOnce("quick", first).executionId();

        assertThat(server.post("/jobs/quick/start?month=1&note=x").refusal(409, "JobInstanceAlreadyExistsException"))
                .contains("execution " + inCode);
        long second = server.send("POST", "/jobs/quick/start?month=2", null, "Idempotency-Key", "k")
                .executionId();
        assertThat(server.send("POST", "/jobs/quick/start?month=2", null, "Idempotency-Key", "k")
                        .executionId())
                .isEqualTo(second);
        assertThat(server.post("/jobs/quick/start?month=2").status()).isEqualTo(409);
        assertThat(server.post("/jobs/quick/start").status()).isEqualTo(201);
    }

    @Test
    void aJobThatRequiresADateIsNotRepeatedBeforeOrAfterCodeHasLaunchedIt() {
        long first = server.run("billing?day=2026-05-01&region=EU", null, "COMPLETED");

        assertThat(server.post("/jobs/billing/start", "{\"day(date)\": \"2026-05-01\", \"region\": \"EU\"}")
                        .refusal(409, "JobInstanceAlreadyExistsException"))
                .contains("execution " + first);
        long second = server.run("billing?day=2026-05-01&region=US", null, "COMPLETED");

        server.bean(Jobs.class)
                .startOnce(
                        "billing",
                        new JobParametersBuilder()
                                .addLocalDate("day", LocalDate.of(2026, 5, 2))
                                .toJobParameters());
        assertThat(server.post("/jobs/billing/start?day=2026-05-01").refusal(409, "JobInstanceAlreadyExistsException"))
                .contains("execution " + second);
    }

    @Test
    void aStartByHandDoesNotOvertakeWhatTheJobDependsOn() {
        assertThat(server.post("/jobs/statements/start?day=2026-06-01").refusal(409, "RoutineStateException"))
                .contains("fees, rates");
    }

    @Test
    void aScheduleDoesNotRepeatADateOfARoutine() {
        long first = server.run("rates?day=2026-07-01", null, "COMPLETED");

        assertThat(server.post("/jobs/rates/schedule", "{\"interval\": 60}").status())
                .isEqualTo(400);
        server.post("/jobs/rates/schedule", "{\"interval\": 60, \"jobParameters\": {\"day\": \"2026-07-01\"}}");

        await().atMost(Duration.ofSeconds(30))
                .until(() -> server.get("/schedules/details").body().contains("as execution " + first));
    }

    @Test
    void anActionIsSafeToRepeatAndIsRefusedFromAnOldView() {
        backfill("2026-08-01", "2026-08-01");
        String body = "{\"date\": \"2026-08-01\", \"attempts\": 3}";
        for (int sent = 0; sent < 2; sent++) {
            awaitState("2026-08-01", "statements", "COMPLETED");
            assertThat(server.send("POST", "/routines/night/run-again", body, "Idempotency-Key", "k")
                            .status())
                    .isEqualTo(204);
        }

        assertThat(server.post("/routines/night/run-again", body).refusal(409, "RoutineStateException"))
                .contains("since you looked");
        assertThat(awaitState("2026-08-01", "statements", "COMPLETED")
                        .get("attempt")
                        .asInt())
                .isEqualTo(2);
    }

    @Test
    void aSearchGoesBackAPageAtATime() {
        backfill("2020-01-13", "2020-06-30");
        long failed =
                awaitState("2020-01-13", "fees", "FAILED").get("executionId").asLong();
        server.post("/routines/night/backfill/cancel");

        assertThat(client.get("/routines/night?q=Failed+FEES&to=2022-01-01").get("runs"))
                .extracting(run -> run.get("executionId").asLong())
                .containsExactly(failed);
        assertThat(client.get("/routines/night?q=2020-01-13+%23" + failed).get("runs"))
                .hasSize(1);
        JsonNode page = client.get("/routines/night?q=cancelled+statements&to=2022-01-01");
        assertThat(page.get("runs")).hasSize(100);
        assertThat(page.get("from").asString()).isEqualTo("2020-03-23");
        act("pass-over", "2020-01-13", "fees");
    }

    @Test
    void aScheduleCanPassTheDateOfItsFire() {
        JsonNode schedule = server.post("/jobs/rates/schedule", "{\"jobParameters\": {\"day(date)\": \"today-2\"}}")
                .json();

        LocalDate fire = LocalDate.ofInstant(
                Instant.ofEpochMilli(schedule.get("createTime").asLong()), ZoneId.systemDefault());
        awaitState(fire.minusDays(2).toString(), "rates", "COMPLETED");
    }

    @ParameterizedTest
    @CsvSource({
        "2026-01-02, 2026-01-01, the earlier date first",
        "2020-01-01, 2026-01-01, 1100 days",
        "9999-01-01, 9999-01-02, not due yet",
        "0000-01-01, 0000-01-02, years 1 to 9999",
        "2026-02-30, 2026-03-01, must be a date"
    })
    void aBadRangeIsRefused(String from, String to, String reason) {
        AdminServer.Reply reply = backfill(from, to);

        assertThat(reply.status()).isEqualTo(400);
        assertThat(reply.body()).contains(reason);
    }

    @Test
    void anUnknownRoutineOrJobIsRefusedWithTheKnownOnes() {
        assertThat(server.get("/routines/day").refusal(404, "NoSuchRoutineException"))
                .contains("night");
        assertThat(act("restart", "2026-01-01", "mail").body()).contains("fees, rates, statements");
    }

    @Test
    void eachEndpointIsDescribed() {
        assertThat(Description.operations(server.get("/openapi.json").json()))
                .filteredOn(operation -> operation.contains(" /routines"))
                .containsExactlyInAnyOrderElementsOf(server.bean(AdminRoutes.class).operations().stream()
                        .filter(operation -> operation.contains(" /routines"))
                        .toList())
                .hasSize(7);
    }

    private static AdminServer.Reply backfill(String from, String to) {
        return server.post("/routines/night/backfill", "{\"from\": \"%s\", \"to\": \"%s\"}".formatted(from, to));
    }

    private static AdminServer.Reply act(String action, String date, String job) {
        return server.post("/routines/night/" + action, "{\"date\": \"%s\", \"job\": \"%s\"}".formatted(date, job));
    }

    private JsonNode awaitState(String date, String job, String state) {
        return await().atMost(Duration.ofSeconds(30))
                .until(
                        () -> client.get("/routines/night?from=" + date + "&to=" + date)
                                .get("runs")
                                .valueStream()
                                .filter(run -> run.get("job").asString().equals(job))
                                .filter(run -> run.get("state").asString().equals(state))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
    }
}
