package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import io.clusterboost.readers.JdbcSource;
import io.clusterboost.steps.internal.run.CheckpointCleaner;
import io.clusterboost.test.DatabaseServer;
import io.clusterboost.test.TestDatabase;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.TransactionExecutionListener;

class PostgresSurroundingsIT extends SurroundingsContract {

    private final List<HikariDataSource> pools = new ArrayList<>();

    @Override
    StepRig newRig() {
        return new StepRig(TestDatabase.postgres(), List.of());
    }

    @Override
    String settingZone(String offset) {
        return "set time zone interval '" + offset + "' hour to minute";
    }

    @Override
    String minuteInSession() {
        return "extract(minute from timestamptz '2026-01-01 00:00Z')";
    }

    @Override
    String settingTenant(String tenant) {
        return "set app.tenant = '" + tenant + "'";
    }

    @Override
    String tenantsView() {
        rig.database.execute("create view v" + sales + " as select * from " + sales
                + " where region = current_setting('app.tenant', true)");
        return "v" + sales;
    }

    @Override
    List<String> clocks() {
        return List.of(
                "now()",
                "pg_catalog.NOW ()",
                "clock_timestamp()",
                "statement_timestamp()",
                "current_timestamp",
                "current_timestamp(0)",
                "localtimestamp",
                "current_date",
                "current_time",
                "localtime(3)",
                "'now'::timestamp",
                "date 'today'",
                "cast('tomorrow' as date)",
                "'yesterday'::timestamptz",
                "(now() at time zone 'Asia/Tokyo')");
    }

    @Test
    void aRewrittenTargetIsCountedAndFoundWhole() {
        finish(interruptedBy(() -> rig.database.execute("vacuum full " + copies)));

        assertThat(rowsIn(copies)).isEqualTo(40);
    }

    @Test
    void aLargeTargetIsCountedWhenTheStepFails() {
        rig.database.execute("insert into " + copies + " select -n, 'old' from generate_series(1, 101000) n");
        failHalfWay(upsertAll());
        rig.database.execute("vacuum full " + copies);
        failAt(31, upsertAll().build());
        rig.database.execute("delete from " + copies + " where id > 0");

        assertThat(refusal(upsertAll())).hasMessageContaining("committed 30 rows");
    }

    @Test
    void theApplicationMayDeleteRowsWhileTheStepRuns() {
        failAt(
                31,
                interruptedBy(() -> rig.database.execute("delete from " + copies + " where id < 10"))
                        .build());

        finish(interruptedBy(() -> {}));

        assertThat(rowsIn(copies)).isEqualTo(31);
    }

    @Test
    void aPartitionMayBeAddedToALiveTable() {
        rig.database.execute(
                "drop table " + copies,
                "create table " + copies + " (id int, region text) partition by list (region)",
                "create table o" + copies + " partition of " + copies + " default");

        finish(interruptedBy(() -> rig.database.execute(
                "create table w" + copies + " partition of " + copies + " for values in ('west')",
                "insert into " + copies + " values (0, 'west')")));

        assertThat(rowsIn(copies)).isEqualTo(41);
    }

    @Test
    void aTruncatedPartitionFailsTheStep() {
        rig.database.execute(
                "drop table " + copies,
                "create table " + copies + " (id int, region text) partition by list (region)",
                "create table n" + copies + " partition of " + copies + " for values in ('north')",
                "create table s" + copies + " partition of " + copies + " default");

        assertThat(refusal(interruptedBy(() -> rig.database.execute("truncate n" + copies))))
                .hasMessageContaining("holds fewer");
    }

    @Test
    void aRowPolicyThatGoesByTheThreadIsRefused() {
        rig.database.execute(
                "create policy own on " + sales + " using (region = current_setting('policy.tenant', true))");
        DataSource tenants = settingOnBorrow(ownPool(), tenant -> "set policy.tenant = '" + tenant + "'");
        TENANT.set("south");
        try {
            assertThat(failureOf(
                            copy(read.using(tenants).table(sales, Sale.class)).build()))
                    .contains("context(...)");
        } finally {
            TENANT.remove();
        }
    }

    @Test
    void aTenantThatATransactionManagerSetsNeedsAContextAndIsATerm() {
        rig.database.execute("alter table " + copies + " add tenant text default current_setting('tx.tenant', true)");
        JdbcSource<Sale> source = read.using(ownPool()).table(sales, Sale.class);
        Function<String, ParallelStepBuilder> step = tenant -> copy(source)
                .transactionManager(settingTenantAtBegin())
                .context(job -> {
                    TENANT.set(tenant);
                    return TENANT::remove;
                });
        TENANT.set("south");
        try {
            assertThat(failureOf(copy(source)
                            .transactionManager(settingTenantAtBegin())
                            .build()))
                    .contains("context(...)");
        } finally {
            TENANT.remove();
        }

        failHalfWay(step.apply("south"));
        assertThat(refusal(step.apply("west"))).hasMessageContaining("the tenant");
        finish(step.apply("south"));

        assertThat(texts("select tenant from " + copies)).hasSize(40).containsOnly("south");
    }

    @Test
    void aSourceThatWouldMissTheTransactionsTenantIsRefused() {
        rig.database.execute("create policy own on " + sales + " using (region = current_setting('tx.tenant', true))");

        assertThat(failureOf(
                        copyAll().transactionManager(settingTenantAtBegin()).build()))
                .contains("read.using(dataSource)");
    }

    @Test
    void aCrashThatWipesAnUnloggedTargetFailsTheStep() {
        try (DatabaseServer server = DatabaseServer.postgres().durable().start();
                TestDatabase other = server.createDatabase()) {
            other.execute("create unlogged table fast (id int, region text)");
            AtomicBoolean crashed = new AtomicBoolean();
            JdbcSource<Sale> source = read.table(sales, (row, number) -> {
                        if (row.getInt("id") == 26 && !crashed.getAndSet(true)) {
                            server.crash();
                            server.start();
                        }
                        return new Sale(row.getInt("id"), "any");
                    })
                    .pageSize(5);

            assertThat(refusal(copy(source, write.using(other.dataSource()).table("fast", Sale.class))))
                    .hasMessageContainingAll("committed 40 rows", "unlogged");
        }
    }

    @Test
    void aJobParameterPicksTheTenantsSchemaForRowsAndCheckpoints() {
        rig.database.execute(
                "create schema south",
                "create table south." + sales + " (like " + sales + " including all)",
                "create table south." + copies + " (like " + copies + ")",
                "insert into south." + sales + " values (1, 'south'), (2, 'south')");
        DataSource tenants = settingOnBorrow(ownPool(), tenant -> "set search_path = " + tenant);
        ParallelStep step = copy(
                        read.using(tenants).table(sales, Sale.class),
                        write.using(tenants).table(copies, Sale.class))
                .context(job -> {
                    String before = TENANT.get();
                    TENANT.set(job.getString("tenant"));
                    return () -> TENANT.set(before);
                })
                .build();

        JobExecution execution = rig.run(
                job(step),
                new JobParametersBuilder().addString("tenant", "south").toJobParameters());
        assertThat(execution.getAllFailureExceptions()).isEmpty();
        assertThat(List.of(rowsIn("south." + copies), rowsIn(copies), rowsIn("south.cb_step_run")))
                .containsExactly(2L, 0L, 1L);

        rig.context.getBean(CheckpointCleaner.class).sweep();
        assertThat(rowsIn("south.cb_step_run")).isZero();
    }

    @AfterEach
    void closePools() {
        pools.forEach(HikariDataSource::close);
    }

    private JdbcTransactionManager settingTenantAtBegin() {
        JdbcTransactionManager manager = new JdbcTransactionManager(rig.context.getBean(DataSource.class));
        manager.addListener(new TransactionExecutionListener() {
            @Override
            public void afterBegin(TransactionExecution transaction, Throwable failure) {
                rig.jdbc().execute("set local tx.tenant = '" + TENANT.get() + "'");
            }
        });
        return manager;
    }

    /** A session keeps what a test has set, so no other test may borrow it. */
    private DataSource ownPool() {
        HikariDataSource pool = poolWith("select 1");
        pools.add(pool);
        return pool;
    }
}
