package io.clusterboost.admin.internal.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.admin.AdminServer;
import io.clusterboost.jobs.Jobs;
import io.clusterboost.jobs.internal.find.JobHistory;
import io.clusterboost.test.TestDatabase;
import java.net.URLEncoder;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import tools.jackson.databind.JsonNode;

/** Two nodes share a database, and both get the same requests at once. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@ExtendWith(OutputCaptureExtension.class)
abstract class TwoNodesContract {

    private static final int CALLERS = 6;
    private static final int ROUNDS = 8;

    private final ExecutorService callers = Executors.newFixedThreadPool(CALLERS);
    protected final TestDatabase database;
    protected final AdminServer one;
    protected final AdminServer other;

    TwoNodesContract(TestDatabase database, String... properties) {
        this.database = database;
        this.one = AdminServer.on(database, properties);
        this.other = AdminServer.on(database, properties);
    }

    @AfterAll
    void close() {
        callers.shutdown();
        other.close();
        one.close();
        database.close();
    }

    @Test
    void simultaneousStartsAreAllNewInstances() {
        Set<Long> started = ids(together(node -> node.post("/jobs/quick/start?same=1")));

        assertThat(started.stream().map(id -> one.awaitStatus(id, "COMPLETED").get("jobInstanceId")))
                .hasSize(CALLERS)
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ОТЧЁТ-Май          | отчёт-май       | отчёт-мой
            ΟΔΟΣ               | οδος            | οδον
            報告書             | 告書            | 告白
            Größe_7            | GRÖßE_7         | größe-7
            100%_[a]!x         | 0%_[a]!         | 0%%
            C:\\in\\a.csv     | \\in\\a          | \\on\\a
            a=b;c*d            | le=a=b;c*       | le=b
            //u?password=sesam | password=****** | sesam
            """)
    void aSearchTakesAnyTextAsItIsShown(String value, String found, String missed) {
        long id = one.run("quick?file=" + URLEncoder.encode(value, UTF_8), null, "COMPLETED");

        assertThat(search("q=" + URLEncoder.encode(found, UTF_8))).contains(id);
        assertThat(search("q=" + URLEncoder.encode(missed, UTF_8))).doesNotContain(id);
    }

    @Test
    void aSearchGoesByReasonStatusJobAndDate() {
        long failed = one.run("failing?lot=Z9", null, "FAILED");
        long completed = one.run("quick?lot=Z9", null, "COMPLETED");
        database.execute("update BATCH_JOB_EXECUTION set START_TIME = timestamp '2020-02-20 12:00:00'"
                + " where JOB_EXECUTION_ID = " + completed);

        assertThat(search("q=z9")).containsExactly(completed, failed);
        assertThat(search("q=LOGIN+refused")).contains(failed).doesNotContain(completed);
        assertThat(search("q=z9+failed")).containsExactly(failed);
        assertThat(search("q=z9&job=quick&status=COMPLETED")).containsExactly(completed);
        assertThat(search("q=2020-02-20&zone="
                        + URLEncoder.encode(ZoneId.systemDefault().getId(), UTF_8)))
                .containsExactly(completed);
        assertThat(other.get("/executions/" + failed + "?q=STEP+failed").json().findValuesAsString("stepName"))
                .containsExactly("failing.step2");
    }

    private List<Long> search(String query) {
        return other.get("/executions?" + query)
                .json()
                .get("items")
                .valueStream()
                .map(item -> item.get("executionId").asLong())
                .toList();
    }

    @Test
    void simultaneousStartsWithOneKeyLaunchOnce() {
        for (int round = 0; round < ROUNDS; round++) {
            String key = "key-" + round;
            Set<Long> started =
                    ids(together(node -> node.send("POST", "/jobs/numbered/start", null, "Idempotency-Key", key)));

            assertThat(started).hasSize(1);
            other.awaitStatus(started.iterator().next(), "COMPLETED");
        }
        assertThat(one.get("/executions?job=numbered").json().get("items")).hasSize(ROUNDS);
    }

    @Test
    void simultaneousStartsOfOneInstanceLaunchOnce() {
        JobParameters day =
                new JobParametersBuilder().addString("day", "monday").toJobParameters();

        List<Jobs.Launch> launches = together(node -> node.bean(Jobs.class).startOnce("quick", day));

        assertThat(launches).filteredOn(launch -> !launch.repeated()).hasSize(1);
        other.awaitStatus(launches.get(0).executionId(), "COMPLETED");
    }

    @Test
    void ofSimultaneousRestartsOneWins() {
        long latest = one.run("failing", null, "FAILED");
        for (int round = 0; round < ROUNDS; round++) {
            String path = "/jobexecutions/" + latest + "/restart";
            List<AdminServer.Reply> replies = together(node -> node.post(path));

            List<AdminServer.Reply> accepted =
                    replies.stream().filter(reply -> reply.status() == 200).toList();
            assertThat(accepted).as("%s", replies).hasSize(1);
            replies.stream()
                    .filter(reply -> reply.status() != 200)
                    .forEach(reply -> reply.refusal(400, "JobExecutionNotMostRecentException"));
            latest = accepted.get(0).executionId();
            one.awaitStatus(latest, "FAILED");
        }
        assertThat(other.get("/jobexecutions?jobExecutionId1=" + latest).json()).hasSize(ROUNDS + 1);
    }

    @Test
    void simultaneousRestartsWithOneKeyAllGetTheWinner() {
        String path = "/jobexecutions/" + one.run("failing", null, "FAILED") + "/restart?ok=true";

        assertThat(ids(together(node -> node.send("POST", path, null, "Idempotency-Key", "once"))))
                .hasSize(1);
    }

    @Test
    void theOtherNodeStopsRestartsAndAbandons() {
        long first = one.run("waiting", null, "STARTED");
        assertThat(other.get("/catalog").body()).contains("\"running\":1");

        assertThat(other.post("/jobexecutions/" + first + "/stop").status()).isEqualTo(204);
        other.awaitStatus(first, "STOPPED");
        long second = other.post("/jobs/waiting/restart").executionId();
        one.awaitStatus(second, "STARTED");
        assertThat(one.post("/jobexecutions/" + second + "/stop").status()).isEqualTo(204);
        JsonNode ended = one.awaitStatus(second, "STOPPED").get("endTime");

        one.post("/jobexecutions/" + second + "/stop").refusal(400, "JobExecutionNotRunningException");
        assertThat(one.post("/jobexecutions/" + second + "/abandon").status()).isEqualTo(204);
        assertThat(other.awaitStatus(second, "ABANDONED").get("endTime")).isEqualTo(ended);
    }

    @Test
    void everyListRunsOnThisDatabase() {
        long id = one.run("quick?a=", null, "COMPLETED");

        assertThat(List.of(
                        "/jobs",
                        "/catalog",
                        "/jobinstances?jobName=quick&count=1",
                        "/jobinstances?jobExecutionId=" + id,
                        "/jobexecutions",
                        "/jobexecutions/" + id + "/stepexecutions",
                        "/executions?q=qui&status=COMPLETED",
                        "/executions/" + id))
                .allSatisfy(path ->
                        assertThat(other.get(path).body()).contains("quick").doesNotContain("stackTrace"));
    }

    @Test
    void indexesThatExistAreLeftAlone(CapturedOutput output) {
        new BatchIndexes(one.bean(JobHistory.class).tables()).ensure();

        assertThat(output).doesNotContain("will be slow");
    }

    private <T> List<T> together(Function<AdminServer, T> call) {
        List<CompletableFuture<T>> calls = IntStream.range(0, CALLERS)
                .mapToObj(caller ->
                        CompletableFuture.supplyAsync(() -> call.apply(caller % 2 == 0 ? one : other), callers))
                .toList();
        return calls.stream().map(CompletableFuture::join).toList();
    }

    private static Set<Long> ids(List<AdminServer.Reply> replies) {
        return replies.stream().map(AdminServer.Reply::executionId).collect(Collectors.toSet());
    }
}
