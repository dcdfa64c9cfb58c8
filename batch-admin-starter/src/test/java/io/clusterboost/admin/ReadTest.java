package io.clusterboost.admin;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class ReadTest {

    private static final AdminServer server = AdminServer.shared();
    private static long failed;
    private static long restarted;

    @BeforeAll
    static void runJobs() {
        server.run("quick", null, "COMPLETED");
        server.run("failing", null, "FAILED");
        failed = server.run("failing?b=2&a=1", null, "FAILED");
        restarted = server.post("/jobexecutions/" + failed + "/restart?ok=true").executionId();
        server.awaitStatus(restarted, "COMPLETED");
    }

    @Test
    void repliesHaveJBeretsFieldsInItsOrder() {
        assertThat(server.get("/jobexecutions/" + failed).json().propertyNames())
                .containsExactly(
                        "startTime",
                        "endTime",
                        "batchStatus",
                        "exitStatus",
                        "executionId",
                        "href",
                        "createTime",
                        "lastUpdatedTime",
                        "jobParameters",
                        "jobName",
                        "jobInstanceId");
        assertThat(server.get("/jobexecutions/" + failed + "/stepexecutions/")
                        .json()
                        .get(0)
                        .propertyNames())
                .containsExactly(
                        "startTime", "endTime", "batchStatus", "exitStatus", "stepExecutionId", "stepName", "metrics");
        assertThat(server.get("/jobs").json().get(0).propertyNames())
                .containsExactly("jobName", "numberOfJobInstances", "numberOfRunningJobExecutions");
        assertThat(server.get("/jobinstances?jobExecutionId=" + failed).json().propertyNames())
                .containsExactly("instanceId", "jobName", "numberOfJobExecutions", "latestJobExecutionId");
    }

    @Test
    void anInstanceCountsItsExecutions() {
        JsonNode instance = server.get("/jobinstances?jobExecutionId=" + failed).json();

        assertThat(instance.get("numberOfJobExecutions").asInt()).isEqualTo(2);
        assertThat(instance.get("latestJobExecutionId").asLong()).isEqualTo(restarted);
        assertThat(ids(server.get("/jobexecutions?jobExecutionId1=" + failed).json()))
                .containsExactly(restarted, failed);
        assertThat(ids(server.get("/jobexecutions?count=-1&jobInstanceId=" + instance.get("instanceId"))
                        .json()))
                .containsExactly(restarted, failed);
    }

    @Test
    void countsAgreeWithLists() {
        int instances = server.get("/jobinstances?jobName=failing").json().size();

        assertThat(server.get("/jobinstances/count?jobName=failing").body()).isEqualTo(Integer.toString(instances));
        assertThat(server.get("/jobinstances?jobName=failing&start=1").json()).hasSize(instances - 1);
        assertThat(server.get("/jobs").body())
                .contains("{\"jobName\":\"failing\",\"numberOfJobInstances\":" + instances + ",");
    }

    @ParameterizedTest
    @CsvSource({
        "/jobexecutions?, executionId",
        "/jobinstances?, instanceId",
        "/jobinstances?jobName=failing&, instanceId"
    })
    void aLinkLeadsThroughAWholeList(String path, String id) {
        List<String> all = server.get(path).json().findValuesAsString(id);
        List<String> paged = new ArrayList<>();
        for (String next = path + "count=" + all.size() / 2; next != null; ) {
            AdminServer.Reply page = server.get(next);
            paged.addAll(page.json().findValuesAsString(id));
            next = page.header("Link") == null ? null : page.header("Link").replaceAll("<(.*)>; rel=\"next\"", "$1");
        }

        assertThat(paged).isEqualTo(all).hasSizeGreaterThan(1);
    }

    @ParameterizedTest
    @CsvSource({"job=", "job=failing", "q=FAIL", "'status=FAILED,COMPLETED&q=i'"})
    void aCursorLeadsThroughAWholeSearch(String filter) {
        List<Long> all = ids(server.get("/executions?count=0&" + filter).json().get("items"));
        List<Long> paged = new ArrayList<>();
        for (String cursor = ""; cursor != null; ) {
            JsonNode page = server.get(
                            "/executions?count=" + (paged.isEmpty() ? 1 : 20) + "&" + filter + "&cursor=" + cursor)
                    .json();
            paged.addAll(ids(page.get("items")));
            cursor = page.get("next").isNull() ? null : page.get("next").asString();
        }

        assertThat(paged).isEqualTo(all).contains(failed, restarted);
    }

    @Test
    void aSearchFiltersAndTakesItsTextAsText() {
        assertThat(ids(server.get("/executions?q=%23" + failed).json().get("items")))
                .containsExactly(failed);
        assertThat(ids(server.get("/executions?q=" + failed).json().get("items")))
                .startsWith(failed);
        assertThat(server.get("/executions?status=FAILED&job=failing").json().findValuesAsString("batchStatus"))
                .containsOnly("FAILED");
        assertThat(server.get("/executions?q=%25").json().get("items")).isEmpty();
        assertThat(server.get("/executions?job=%27%00").json().get("items")).isEmpty();
    }

    @Test
    void aFailureCanBeReadDownToItsRootCause() {
        JsonNode detail = server.get("/executions/" + failed).json();

        assertThat(detail.at("/execution/reason").asString())
                .isEqualTo(
                        "IllegalStateException: Cannot load; caused by IllegalArgumentException: Login refused with null");
        assertThat(detail.get("trace").asString()).contains("at io.clusterboost.admin.SampleJobs");
        assertThat(detail.at("/steps/0/reason").isNull()).isTrue();
        assertThat(detail.at("/steps/1/reason").asString()).contains("Cannot load");
        assertThat(detail.get("latestExecutionId").asLong()).isEqualTo(restarted);
        assertThat(detail.get("identifyingParameters")).isEmpty();
    }

    @Test
    void anExecutionCountsItsStepsAndGivesThemFromAnyOne() {
        JsonNode detail = server.get("/executions/" + failed + "?start=1").json();

        assertThat(detail.get("stepCount").asLong()).isEqualTo(2);
        assertThat(detail.get("steps").findValuesAsString("stepName")).containsExactly("failing.step2");
    }

    @Test
    void theCatalogTellsHowToLaunchEachJob() {
        assertThat(server.get("/catalog").json())
                .anySatisfy(job -> {
                    assertThat(job.get("jobName").asString()).isEqualTo("strict");
                    assertThat(job.get("requiredParameters")).hasToString("[\"day\"]");
                })
                .anySatisfy(
                        job -> assertThat(job.at("/lastExecution/executionId").asLong(0))
                                .isEqualTo(restarted));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            GET,    /jobexecutions/999999,                   400, NoSuchJobExecutionException
            GET,    /jobexecutions/999999/stepexecutions,    400, NoSuchJobExecutionException
            GET,    /jobexecutions?jobExecutionId1=999999,   400, NoSuchJobExecutionException
            GET,    /jobinstances?jobExecutionId=999999,     400, NoSuchJobExecutionException
            POST,   /jobexecutions/999999/stop,              400, NoSuchJobExecutionException
            POST,   /jobexecutions/999999/abandon,           400, NoSuchJobExecutionException
            POST,   /jobexecutions/999999/restart,           400, NoSuchJobExecutionException
            GET,    /jobexecutions/1/stepexecutions/999999,  404, NotFoundException
            GET,    /jobexecutions/one,                      400, BadRequestException
            GET,    /jobexecutions/99999999999999999999,     400, BadRequestException
            GET,    /jobexecutions?count=1001,               400, BadRequestException
            GET,    /jobexecutions/running,                  400, MissingServletRequestParameterException
            GET,    /jobexecutions/running?jobName=nope,     400, NoSuchJobException
            GET,    /jobinstances?jobName=nope,              400, NoSuchJobException
            GET,    /jobinstances?count=-1,                  400, BadRequestException
            GET,    /jobinstances?start=-1,                  400, BadRequestException
            GET,    /jobinstances/count,                     400, MissingServletRequestParameterException
            GET,    /jobinstances/count?jobName=nope,        400, NoSuchJobException
            GET,    /executions?status=NOPE,                 400, BadRequestException
            GET,    /executions?cursor=x,                    400, BadRequestException
            POST,   /jobs/quick/start?a=%FF,                 400, BadRequestException
            POST,   /jobs/nope/start,                        400, JobStartException
            POST,   /jobs/nope/restart,                      400, NoSuchJobException
            POST,   /jobs/submit,                            501, UnsupportedOperationException
            POST,   /jobexecutions/1/resubmit,               501, UnsupportedOperationException
            GET,    /jobs/quick/start,                       405, HttpRequestMethodNotSupportedException
            """)
    void errorsHaveOneShapeAndNoTrace(String method, String path, int status, String type) {
        AdminServer.Reply reply = server.send(method, path, null);

        assertThat(reply.refusal(status, type)).isNotBlank();
        assertThat(reply.json().get("stackTrace").isNull()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"password": hunter2}          | line 1
            {"a": "1", "a": "hunter2"}     | line 1
            {"a": {"password": "hunter2"}} | has the wrong kind
            ["hunter2"]                    | one JSON object
            {} "hunter2"                   | one JSON object
            """)
    void aBadBodyIsPlacedAndNotQuoted(String body, String message) {
        assertThat(server.post("/jobs/quick/start", body).refusal(400, "BadRequestException"))
                .contains(message)
                .doesNotContain("hunter2");
    }

    @Test
    void aBodyMustBeJsonAndWithinTheLimit() {
        server.post("/jobs/quick/start", " ".repeat(256 * 1024 + 1)).refusal(413, "ContentTooLargeException");
        server.send("POST", "/jobs/quick/start", "{\"a\": 1}", "Content-Type", "application/x-www-form-urlencoded")
                .refusal(415, "NotSupportedException");
        assertThat(server.send("POST", "/jobs/quick/start", "\uFEFF{\"a\": \"gr\u00fcn\"}")
                        .json()
                        .at("/jobParameters/a")
                        .asString())
                .isEqualTo("gr\u00fcn");
    }

    @Test
    void repliesAreJsonWhateverTheClientAccepts() {
        assertThat(server.send("GET", "/jobs", null, "Accept", "application/xml")
                        .header("Content-Type"))
                .isEqualTo("application/json");
    }

    private static List<Long> ids(JsonNode executions) {
        return executions.findValuesAsString("executionId").stream()
                .map(Long::valueOf)
                .toList();
    }
}
