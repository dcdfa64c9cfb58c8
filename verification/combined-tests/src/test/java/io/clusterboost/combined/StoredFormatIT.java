package io.clusterboost.combined;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.jobs.Jobs;
import io.clusterboost.jobs.Routines;
import io.clusterboost.steps.Reject;
import io.clusterboost.steps.Rejects;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.FieldSource;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.core.JdbcTemplate;

/** What a release has stored must open in every later one. {@link StoredSample} makes a sample; never change one. */
@ParameterizedClass
@FieldSource("FORMATS")
class StoredFormatIT {

    static final List<String> FORMATS = List.of("format-2");

    private static DepotDatabase database;
    private static JdbcTemplate sql;
    private static DepotNode node;

    @Parameter
    String format;

    @BeforeParameterizedClassInvocation
    static void open(String format) throws IOException {
        DepotNode.emptyTheFolder();
        database = restore(format);
        // The nodes died a minute ago, whatever today's date is.
        String minuteAgo = "extract(epoch from now()) * 1000 - 60000";
        database.execute(
                "update cb_node set heartbeat_at = " + minuteAgo,
                "update cb_leader set expires_at = " + minuteAgo,
                "update cb_leader_node set expires_at = " + minuteAgo);
        sql = database.sql;
        node = new DepotNode(database, "successor");
    }

    @AfterParameterizedClassInvocation
    static void close() {
        node.close();
        database.close();
    }

    static DepotDatabase restore(String format) throws IOException {
        DepotDatabase restored = new DepotDatabase();
        restored.execute(new ClassPathResource(format + "/database.sql").getContentAsString(UTF_8));
        return restored;
    }

    @Test
    void aJobThatRanOnTwoNodesResumesByItself() {
        node.awaitExecutions("spread", "FAILED", "COMPLETED");

        assertThat(rows("called")).isEqualTo(rows("item"));
    }

    @Test
    void aStagedFileIsLoadedWithoutTheFileAndKeepsItsRejects() {
        restart("load");
        node.awaitExecutions("load", "FAILED", "COMPLETED");

        assertWentOn("load", "loaded", "item");
        assertThat(node.context.getBean(Rejects.class).list(lastRunOf("load")).map(Reject::row))
                .satisfiesExactly(
                        row -> assertThat(row).isEqualTo(Map.of("id", "seven", "name", "bad key")),
                        row -> assertThat(row.values()).containsExactly("8", "too", "long"));
    }

    @Test
    void theEventsThatWaitedAreSentInOrder() {
        restart("send");
        node.awaitExecutions("send", "FAILED", "COMPLETED");

        assertThat(node.depot.sent)
                .isEqualTo(LongStream.rangeClosed(Depot.FAILING_ITEM, Depot.ITEMS)
                        .boxed()
                        .toList());
        assertWentOn("send", "announced", "item");
    }

    @Test
    void aSnapshotStillHasThePricesFromBeforeTheyChanged() {
        restart("freeze");
        node.awaitExecutions("freeze", "FAILED", "COMPLETED");

        assertWentOn("freeze", "frozen", "item");
        assertThat(rows("frozen")).isNotEqualTo(rows("price"));
    }

    @Test
    void aReplaceIsPublishedWithTheRowsThatItHadCollected() {
        // A rejected rate keeps its old row.
        database.execute("create view valid_rate as select id, replace(name, 'void', 'old') as name from rate");
        assertThat(rows("replaced")).isNotEqualTo(rows("valid_rate"));

        restart("replace");
        node.awaitExecutions("replace", "COMPLETED", "FAILED", "COMPLETED");

        assertWentOn("replace", "replaced", "valid_rate");
    }

    @Test
    void changesAreReadFromTheMarkWithTheOneThatCommittedLate() {
        moveTheMarkToThisServer();
        assertThat(rows("synced")).isNotEqualTo(rows("price"));

        node.start("sync", "next");
        node.awaitExecutions("sync", "COMPLETED", "FAILED", "COMPLETED", "COMPLETED", "COMPLETED");

        assertWentOn("sync", "synced", "price");
    }

    /** A mark's id depends on the server's address, which differs in each test. One run shows the id, and is undone. */
    private static void moveTheMarkToThisServer() {
        String stored = sql.queryForObject("select mark_id from cb_mark", String.class);
        database.execute("create table synced_before as table synced");
        node.start("sync", "probe");
        node.awaitExecutions("sync", "COMPLETED", "FAILED", "COMPLETED", "COMPLETED");
        for (String id : sql.queryForList("select mark_id from cb_mark where mark_id <> ?", String.class, stored)) {
            for (String table : List.of("cb_mark", "cb_mark_run")) {
                sql.update("delete from " + table + " where mark_id = ?", id);
                sql.update("update " + table + " set mark_id = ?", id);
            }
        }
        database.execute("update synced s set name = b.name from synced_before b where b.id = s.id");
        node.depot.begun.remove("sync");
    }

    @Test
    void aRoutineKnowsItsRequestAndFinishesItsBackfill() {
        assertThat(node.backfill().get("dates")).isEqualTo(3);

        node.context.getBean(Routines.class).restart("night", Depot.FIRST_DAY.plusDays(1), "daily");
        node.awaitExecutions("daily", "COMPLETED", "FAILED", "COMPLETED", "COMPLETED");

        assertWentOn("daily", "daily", "item");
    }

    @Test
    void anInboxKnowsTheLoadedFileAndGoesOnWithTheFailedOne() throws IOException {
        String states = "select state from cb_inbox_file order by arrival_no";

        DepotNode.deliver("copy.csv", 1, 20);
        node.awaitRows(states, "LOADED", "FAILED", "DUPLICATE");
        DepotNode.deliver("second.csv", 21, Depot.ITEMS);
        node.awaitRows(states, "LOADED", "RETRIED", "DUPLICATE", "LOADED");

        assertThat(rows("received")).isEqualTo(rows("item"));
    }

    @Test
    void aSchedulePassesTheDayBeforeItsFire() {
        String id = sql.queryForObject("select schedule_id from cb_schedule", String.class);
        LocalDate before = LocalDate.now(UTC);

        node.api.post().uri("/schedules/{id}/run", id).retrieve().toBodilessEntity();
        node.awaitExecutions("scheduled", "COMPLETED");

        assertThat(lastRunOf("scheduled").getJobExecution().getJobParameters().getLocalDate("day"))
                .isBetween(before.minusDays(1), LocalDate.now(UTC).minusDays(1));
    }

    @Test
    void aTaskStillShowsItsError() {
        await().untilAsserted(
                        () -> assertThat(node.api.get().uri("/tasks").retrieve().body(String.class))
                                .contains("The broom is missing"));
    }

    private static void restart(String job) {
        node.context
                .getBean(Jobs.class)
                .restart(lastRunOf(job).getJobExecution().getId(), Map.of(), null);
    }

    private static StepExecution lastRunOf(String step) {
        return node.context
                .getBean(JobRepository.class)
                .getStepExecution(sql.queryForObject(
                        "select max(step_execution_id) from batch_step_execution where step_name = ?",
                        Long.class,
                        step));
    }

    private static void assertWentOn(String step, String target, String expected) {
        assertThat(rows(target)).isNotEmpty().isEqualTo(rows(expected));
        assertThat(node.depot.begun).as("the steps that began again").doesNotContain(step);
    }

    private static List<String> rows(String table) {
        return sql.queryForList("select id || ' ' || name from " + table + " order by id", String.class);
    }
}
