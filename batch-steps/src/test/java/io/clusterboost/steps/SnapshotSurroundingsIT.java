package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.readers.Readers;
import io.clusterboost.steps.Ledger.Account;
import io.clusterboost.test.DatabaseServer;
import io.clusterboost.test.PgBouncer;
import io.clusterboost.test.TestDatabase;
import io.clusterboost.writers.Writers;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/** Snapshots beside a server that restarts, a pooler, a small pool and a data source with a tenant. */
class SnapshotSurroundingsIT extends SnapshotCases {

    @AutoClose
    private final DatabaseServer server = DatabaseServer.postgres().start();

    @Override
    TestDatabase database() {
        return server.createDatabase();
    }

    @Test
    void aWorkTableOutlastsACrashOfTheDatabase() throws Exception {
        Runnable crash = () -> {
            server.crash();
            server.start();
        };

        completes(export(accounts().snapshot())
                .partitions(1)
                .sequential()
                .listener(atChunks(crash, 8))
                .build());

        assertThat(exported()).isEqualTo(atStart);
    }

    @Test
    void anExportStartsOverAfterARestartOfTheDatabase() throws Exception {
        completes(export(accounts())
                .partitions(1)
                .sequential()
                .listener(atChunks(server::restart, 8))
                .build());

        assertThat(Ledger.sumOf(exported())).isEqualTo(Ledger.SUM);
    }

    @Test
    @Tag("servers")
    void aSnapshotIsSharedThroughPgBouncer() throws Exception {
        try (PgBouncer bouncer = PgBouncer.inFrontOf(server)) {
            Readers pooled = read.using(bouncer.route(rig.database).dataSource());

            completes(export(pooled.table(ledger.table, Account.class).pageSize(25))
                    .build());

            assertThat(exported()).isEqualTo(atStart);
            assertThat(number("select count(*) from pg_stat_activity where application_name like 'cb_snapshot%'"))
                    .isZero();
        }
    }

    @Test
    void aTenantThatLastsForOneTransactionIsRefusedAndNotLost() {
        DataSource forTenant = new DelegatingDataSource(rig.database.dataSource()) {
            @Override
            public Connection getConnection() throws SQLException {
                Connection connection = super.getConnection();
                connection.setAutoCommit(false);
                connection.createStatement().execute("set local app.tenant = '1'");
                return connection;
            }
        };

        assertThat(failureOf(export(read.using(forTenant)
                                .table(ledger.table, Account.class)
                                .where("current_setting('app.tenant', true) = '1'"))
                        .build()))
                .contains("only one transaction", "snapshot()");
    }

    /** On H2 a wrapper has its snapshots' sessions come from the pool itself. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void manyCopiesAtOnceGetAlongWithAPoolOfThree(boolean wrappedH2) {
        try (StepRig small = new StepRig(
                wrappedH2 ? TestDatabase.h2() : server.createDatabase(),
                List.of(),
                "batch.slots=1",
                "spring.batch.jdbc.isolation-level-for-create=read_committed",
                "spring.datasource.hikari.maximum-pool-size=3")) {
            DataSource pool = small.context.getBean(DataSource.class);
            Readers readers = new Readers(wrappedH2 ? new DelegatingDataSource(pool) : pool);
            Ledger source = new Ledger(small.database, KEYED);
            small.database.execute("create table copies (" + Ledger.COLUMNS + ")");
            Function<Integer, JobExecution> copy = id -> small.run(small.steps
                    .named("copy")
                    .read(readers.table(source.table, Account.class).where("id = :id", "id", id))
                    .write(small.context.getBean(Writers.class).table("copies", Account.class))
                    .build());
            assertThat(copy.apply(1).getStatus()).isEqualTo(BatchStatus.COMPLETED);

            List<CompletableFuture<JobExecution>> jobs = IntStream.rangeClosed(2, 40)
                    .mapToObj(id -> new SimpleAsyncTaskExecutor().submitCompletable(() -> copy.apply(id)))
                    .toList();

            assertThat(jobs).allMatch(job -> job.join().getStatus() == BatchStatus.COMPLETED);
            assertThat(source.accountsIn("copies")).isEqualTo(atStart.subList(0, 40));
        }
    }
}
