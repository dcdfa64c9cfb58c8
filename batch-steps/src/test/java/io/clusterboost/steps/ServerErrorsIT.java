package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.readers.Readers;
import io.clusterboost.steps.StepRig.Row;
import io.clusterboost.test.DatabaseServer;
import io.clusterboost.test.PgBouncer;
import io.clusterboost.test.TestDatabase;
import io.clusterboost.writers.Writers;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.infrastructure.item.ItemProcessor;
import org.springframework.batch.infrastructure.item.ItemWriter;

/** What a step makes of a server that refuses it. */
class ServerErrorsIT {

    @Test
    void aServerThatIsReadOnlyForAWhileIsWaitedFor() {
        try (StepRig rig = new StepRig(TestDatabase.postgres(), List.of())) {
            AtomicInteger tries = new AtomicInteger();

            assertCopies(rig, row -> {
                if (row.n() == 2 && tries.incrementAndGet() < 3) {
                    rig.jdbc().execute("set transaction read only");
                }
                return row;
            });
            assertThat(tries).hasValue(3);
        }
    }

    @Test
    @Tag("servers")
    void aRowNewerThanTheChunksSnapshotIsTriedAgain() {
        try (StepRig rig = new StepRig(
                TestDatabase.mariadb(),
                List.of(),
                "spring.datasource.hikari.connection-init-sql=set innodb_snapshot_isolation = on")) {
            rig.database.execute("create table counter (n int)", "insert into counter values (0)");
            AtomicInteger tries = new AtomicInteger();

            assertCopies(rig, row -> {
                if (row.n() == 2 && tries.incrementAndGet() == 1) {
                    rig.jdbc().queryForObject("select n from counter", Integer.class);
                    rig.database.execute("update counter set n = n + 1");
                    rig.jdbc().update("update counter set n = n + 1");
                }
                return row;
            });
            assertThat(tries).hasValue(2);
        }
    }

    @Test
    @Tag("servers")
    void aTableThatCannotRollBackIsRefusedBeforeAnyRowIsWritten() {
        try (StepRig rig = new StepRig(TestDatabase.mariadb(), List.of())) {
            rig.database.execute("create table old (n int) engine = Aria");

            JobExecution run = rig.run(copy(rig, row -> row, rig.into("old")));

            assertThat(run.getAllFailureExceptions()).singleElement().asString().contains("old has the engine Aria");
            assertThat(rig.rowsOf("old")).isEmpty();
        }
    }

    @Test
    @Tag("servers")
    void aPoolerThatLosesStatementsIsNamedWithItsRemedy() {
        try (DatabaseServer server = DatabaseServer.postgres().start();
                PgBouncer bouncer = PgBouncer.inFrontOf(server);
                StepRig rig = new StepRig(server.createDatabase(), List.of());
                TestDatabase pooled = rig.database.through(bouncer.port())) {
            // The target's pool has several connections, which share PgBouncer's few sessions.
            ItemWriter<Row> writer = new Writers(pooled.dataSource()).table(rig.newTable(), Row.class);

            JobExecution run = rig.run(rig.steps
                    .named("pooled")
                    .read(new Readers(pooled.dataSource())
                            .query("select generate_series(1, 5000) n", Row.class)
                            .key("n"))
                    .write(writer)
                    .chunkSize(10)
                    .build());

            assertThat(run.getAllFailureExceptions().get(0)).hasMessageContaining("prepareThreshold=0");
        }
    }

    private static void assertCopies(StepRig rig, ItemProcessor<Row, Row> processor) {
        String table = rig.newTable();

        JobExecution run = rig.run(copy(rig, processor, rig.into(table)));

        assertThat(run.getAllFailureExceptions()).isEmpty();
        rig.assertHoldsOneTo(3, table);
    }

    private static Step copy(StepRig rig, ItemProcessor<Row, Row> processor, ItemWriter<Row> writer) {
        rig.database.execute("create table three (n int primary key)", "insert into three values (1), (2), (3)");
        return rig.steps
                .named("copy")
                .read(rig.context.getBean(Readers.class).table("three", Row.class))
                .process(processor)
                .write(writer)
                .build();
    }
}
