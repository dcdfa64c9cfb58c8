package io.clusterboost.admin.internal.schedules;

import static io.clusterboost.admin.internal.schedules.ScheduleClient.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.admin.AdminServer;
import io.clusterboost.admin.SampleJobs;
import io.clusterboost.jobs.internal.parameters.Secrets;
import io.clusterboost.scheduler.ScheduleManager;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.UUID;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class SchedulesTest {

    private final AdminServer server = AdminServer.shared();

    @AutoClose
    private final ScheduleClient schedules = new ScheduleClient(server);

    @Test
    void aOneShotIsDoneOnlyWhenItsJobHasEnded() {
        String id = schedules.create("/jobs/waiting", "{'jobParameters': {'day': 'monday'}}");
        long execution = schedules.awaitExecutions(id, 1).get(0);
        assertThat(server.awaitStatus(execution, "STARTED").get("jobParameters"))
                .hasToString("{\"day\":\"monday\"}");
        assertThat(server.get("/schedules/" + id).json().get("status").asString())
                .isEqualTo("SCHEDULED");

        server.bean(SampleJobs.class).release(execution);

        assertThat(schedules.awaitDone(id).at("/lastFire/outcome").asString()).isEqualTo("SUCCEEDED");
        assertThat(schedules.executions(id)).containsExactly(execution);
        assertThat(server.post("/schedules/" + id + "/cancel").body()).isEqualTo("false");
        server.post("/schedules/" + id + "/run").refusal(409, "IllegalStateException");
    }

    @Test
    void aRepeatedKeyMakesNoTwin() {
        String key = UUID.randomUUID().toString();
        Function<String, AdminServer.Reply> create =
                json -> server.send("POST", "/jobs/quick/schedule", json, "Idempotency-Key", key);

        String id = create.apply("{\"initialDelay\": 5}").json().get("id").asString();

        assertThat(create.apply("{\"initialDelay\": 5}").json().get("id").asString())
                .isEqualTo(id);
        create.apply("{\"initialDelay\": 6}").refusal(422, "IdempotencyKeyReusedException");
        server.delete("/schedules/" + id);
    }

    @Test
    void repliesHaveJBeretsFieldsAndNoSecret() {
        String id = schedules.create(
                "/jobs/unknown",
                "{'jobName': 'quick', 'initialDelay': 5, 'jobParameters': {'db.password': 'hunter2'}}");
        JsonNode schedule = server.get("/schedules/" + id + "/").json();

        assertThat(schedule.propertyNames())
                .containsExactly("id", "jobScheduleConfig", "createTime", "status", "jobExecutionIds");
        assertThat(schedule.get("jobScheduleConfig"))
                .hasToString(("{'jobName':'quick','jobExecutionId':0,'jobParameters':{'db.password':'" + Secrets.MASK
                                + "'},'scheduleExpression':null,'initialDelay':5,'afterDelay':0,'interval':0,'persistent':false}")
                        .replace('\'', '"'));
        assertThat(server.get("/schedules").json().get(0)).isEqualTo(schedule);
        assertThat(schedules.details(id).get("nextFire").asLong())
                .isEqualTo(schedule.get("createTime").asLong() + 300_000);
        assertThat(server.get("/schedules/details").body()).doesNotContain("hunter2");
        assertThat(server.get("/schedules/timezones").json().get(0).asString())
                .isEqualTo(ZoneId.systemDefault().getId());
        assertThat(server.get("/schedules/features").body()).isEqualTo("[\"persistent\",\"calendar\"]");
    }

    @Test
    void isCancelledByPostOrByAGetThatIsNotABrowsers() {
        String first = "/schedules/" + schedules.create("/jobs/quick", "{'initialDelay': 5}");
        String second = "/schedules/" + schedules.create("/jobs/quick", "{'initialDelay': 5}");

        assertThat(server.send("GET", first + "/cancel", null, "User-Agent", "Mozilla/5.0")
                        .status())
                .isEqualTo(403);
        assertThat(server.get(first + "/cancel").body()).isEqualTo("true");
        assertThat(server.post(first + "/cancel").body()).isEqualTo("false");
        assertThat(server.post(second + "/cancel").body()).isEqualTo("true");
        assertThat(server.get(second).json().get("status").asString()).isEqualTo("CANCELLED");

        assertThat(server.delete(second).status()).isEqualTo(204);
        assertThat(server.get(second).status()).isEqualTo(204);
        assertThat(server.delete(second).status()).isEqualTo(204);
        assertThat(server.post(second + "/cancel").body()).isEqualTo("false");
        server.post(second + "/pause").refusal(404, "NotFoundException");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'scheduleExpression': {'year': 2099, 'hour': '9', 'timezone': 'Asia/Tokyo'}} | 2099-01-01T00:00:00Z
            {'scheduleExpression': {'timezone': 'UTC', 'start': '2098-05-05T02:00:00.000+02'}} | 2098-05-05T00:00:00Z
            {'scheduleExpression': {'timezone': 'UTC', 'year': '2099'}, 'initialDelay': 1} | 2099-01-01T00:00:00Z
            """)
    void aCalendarWaitsForItsTimeInItsZone(String config, Instant first) {
        assertThat(schedules
                        .details(schedules.create("/jobs/quick", config))
                        .get("nextFire")
                        .asLong())
                .isEqualTo(first.toEpochMilli());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            /jobs/unknown            | {}                                                          | unknown
            /jobs/strict             | {}                                                          | day
            /jobexecutions/987654321 | {}                                                          | 987654321
            /jobs/quick              | {'interval': -1}                                            | interval
            /jobs/quick              | {'initialDelay': 9223372036854775807}                       | initialDelay
            /jobs/quick              | {'intervall': 5}                                            | intervall
            /jobs/quick              | {'jobParameters': {'day': null}}                            | null
            /jobs/quick              | {'cron': '@daily', 'interval': 5}                           | only one
            /jobs/quick              | {'cron': '@daily', 'timezone': 'Mars/Olympus'}              | Mars/Olympus
            /jobs/quick              | {'scheduleExpression': {}, 'timezone': 'UTC'}               | goes with cron
            /jobs/quick              | {'scheduleExpression': {'year': '2001'}}                    | never fire
            /jobs/quick              | {'scheduleExpression': {'month': 'Feb', 'dayOfMonth': 30}}  | never fire
            /jobs/quick              | {'scheduleExpression': {'end': '2001-01-01T00:00:00.000Z'}} | never fire
            /jobs/quick              | {'scheduleExpression': {'start': 'tomorrow'}}               | scheduleExpression.start
            """)
    void whatCouldNeverWorkIsRefusedAtCreation(String path, String config, String cause) {
        AdminServer.Reply reply = server.post(path + "/schedule", config.replace('\'', '"'));

        assertThat(reply.status()).as(reply.body()).isBetween(400, 404);
        assertThat(reply.json().get("message").asString()).contains(cause);
    }

    @Test
    void aDelayCountsFromTheEndOfTheJobAndARequestedRunWaitsForIt() {
        String id = schedules.create("/jobs/waiting", "{'afterDelay': 1}");
        long first = schedules.awaitExecutions(id, 1).get(0);
        server.post("/schedules/" + id + "/run");
        eventually()
                .during(Duration.ofMillis(300))
                .until(() -> schedules.executions(id).size() == 1);

        server.bean(SampleJobs.class).release(first);
        long ended = server.awaitStatus(first, "COMPLETED").get("endTime").asLong();
        server.bean(SampleJobs.class).release(schedules.awaitExecutions(id, 2).get(1));

        assertThat(schedules.details(id).get("nextFire").asLong()).isGreaterThan(ended + 59_990);
    }

    @Test
    void aFailureEndsNoScheduleAndAPauseHoldsItBack() {
        String id = schedules.create("/jobs/failing", "{'interval': 60, 'afterDelay': 1}");
        JsonNode failed = schedules.awaitOutcome(id, "FAILED");
        assertThat(failed.at("/lastFire/error").asString()).contains("FAILED");
        assertThat(failed.get("nextFire").asLong())
                .isEqualTo(failed.get("createTime").asLong() + 3_600_000);

        assertThat(server.post("/schedules/" + id + "/pause").status()).isEqualTo(204);
        assertThat(schedules.details(id).get("paused").asBoolean()).isTrue();
        assertThat(schedules.details(id).get("nextFire").isNull()).isTrue();
        server.post("/schedules/" + id + "/resume");

        assertThat(schedules.details(id).get("nextFire")).isEqualTo(failed.get("nextFire"));
    }

    @Test
    void aFireWaitsForAnEarlierRunThatSomeoneHasRestarted() {
        String id = schedules.create("/jobs/waiting", "{'interval': 60}");
        long first = schedules.awaitExecutions(id, 1).get(0);
        server.awaitStatus(first, "STARTED");
        server.post("/jobexecutions/" + first + "/stop");
        schedules.awaitOutcome(id, "FAILED");
        long restarted = server.post("/jobexecutions/" + first + "/restart").executionId();

        server.post("/schedules/" + id + "/run");
        eventually()
                .during(Duration.ofMillis(300))
                .until(() -> schedules.executions(id).size() == 1);
        server.bean(SampleJobs.class).release(restarted);

        server.bean(SampleJobs.class).release(schedules.awaitExecutions(id, 2).get(1));
    }

    @Test
    void aOneShotThatPassesInAPauseSaysThatItNeverRan() {
        ScheduleManager cluster = server.bean(ScheduleManager.class);
        cluster.pause();
        String id;
        try {
            id = schedules.create("/jobs/quick", "{}");
        } finally {
            cluster.resume();
        }

        assertThat(schedules.awaitDone(id).at("/lastFire/error").asString()).contains("never ran");
        assertThat(schedules.executions(id)).isEmpty();
    }

    @Test
    void aRepeatingRestartFollowsItsInstanceUntilThatCompletes() {
        long failed = server.run("failing", null, "FAILED");
        String path = "/jobexecutions/" + failed;
        String retrying = schedules.create(path, "{'interval': 60}");
        schedules.awaitOutcome(retrying, "FAILED");
        server.post("/schedules/" + retrying + "/run");
        server.awaitStatus(schedules.awaitExecutions(retrying, 2).get(1), "FAILED");

        String mended = schedules.create(path, "{'interval': 60, 'jobParameters': {'ok': 'true'}}");
        schedules.awaitDone(mended);
        server.post("/schedules/" + retrying + "/run");

        assertThat(server.awaitStatus(schedules.executions(mended).get(0), "COMPLETED")
                        .get("jobInstanceId"))
                .isEqualTo(server.get(path).json().get("jobInstanceId"));
        assertThat(schedules.awaitDone(retrying).at("/lastFire/error").asString())
                .contains("COMPLETED");
        server.post(path + "/schedule", "{}").refusal(400, "JobExecutionAlreadyCompleteException");
    }
}
