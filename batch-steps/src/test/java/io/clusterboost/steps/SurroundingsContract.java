package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import io.clusterboost.jdbc.internal.dialect.Clocks;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.readers.JdbcSource;
import io.clusterboost.writers.Writers;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.batch.core.BatchStatus;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/** The clock, the session and the target's storage, which each database shows in its own way. */
abstract class SurroundingsContract extends RestartCases {

    static final ThreadLocal<String> TENANT = ThreadLocal.withInitial(() -> "north");

    abstract String settingZone(String offset);

    /** An expression for the minute of the hour, in the session's zone, at the start of 2026 in UTC. */
    abstract String minuteInSession();

    abstract String settingTenant(String tenant);

    /** Makes a view of the sales in the session's tenant. */
    abstract String tenantsView();

    /** Expressions that tell the time. */
    abstract List<String> clocks();

    @Test
    void aTruncatedTargetIsRefused() {
        failHalfWay(copyAll());
        rig.database.execute("truncate table " + copies);

        assertThat(refusal(copyAll())).hasMessageContainingAll("committed 20 rows", "To start over");
        assertThat(rowsIn(copies)).isZero();
    }

    @Test
    void aTruncatedTargetOfAnUpsertIsRefused() {
        ParallelStepBuilder upsert = copy(
                read.table(sales, Sale.class), write.table(copies, Sale.class).upsert());
        failHalfWay(upsert);
        rig.database.execute("truncate table " + copies);

        assertThat(refusal(upsert)).hasMessageContaining("holds fewer");
    }

    @Test
    void deletedRowsAreRefusedUntilThatIsAccepted() {
        failHalfWay(copyAll());
        rig.database.execute("delete from " + copies + " where id = 3");

        finish(copyAll().build(), refusal(copyAll()).acceptanceCode().orElseThrow());

        assertThat(rowsIn(copies)).isEqualTo(39);
    }

    @Test
    void aQueueMayBeEmptied() {
        failHalfWay(copyAll().drainedTarget());
        rig.database.execute("truncate table " + copies);

        finish(copyAll().drainedTarget());

        assertThat(rowsIn(copies)).isEqualTo(20);
    }

    @Test
    void aTargetThatIsTruncatedDuringTheRunFailsTheStep() {
        assertThat(refusal(interruptedBy(() -> rig.database.execute("truncate table " + copies))))
                .hasMessageContaining("committed 40 rows");
    }

    @Test
    void olderRowsDoNotHideThatTheStepsOwnWereDeleted() {
        fill(copies, 100, n -> -n + ", 'old'");
        failHalfWay(copyAll());
        rig.database.execute("delete from " + copies + " where id > 0");

        assertThat(refusal(copyAll())).hasMessageContaining("holds fewer");
    }

    @Test
    void olderRowsDoNotHideThatUpsertedOnesWereDeleted() {
        fill(copies, 100, n -> -n + ", 'old'");
        failHalfWay(upsertAll());
        rig.database.execute("delete from " + copies + " where id > 0");

        assertThat(refusal(upsertAll())).hasMessageContaining("holds fewer");
    }

    @Test
    void olderRowsMayBePurgedBeforeARestart() {
        fill(copies, 100, n -> -n + ", 'old'");
        failHalfWay(copyAll());
        rig.database.execute("delete from " + copies + " where id < -40");

        finish(copyAll());

        assertThat(rowsIn(copies)).isEqualTo(80);
    }

    @ParameterizedTest
    @ValueSource(strings = {"id < -40 or id = 3", "id > 5"})
    void aDeleteThatReachesTheStepsOwnRowsIsNoPurge(String deleted) {
        fill(copies, 100, n -> -n + ", 'old'");
        failHalfWay(copyAll());
        rig.database.execute("delete from " + copies + " where " + deleted);

        assertThat(refusal(copyAll())).hasMessageContaining("holds fewer");
    }

    @Test
    void anOlderRowThatWasInTheWayMayBeDeleted() {
        fill(copies, 1, n -> "21, 'old'");
        assertThat(start(copyAll().build(), "").getStatus()).isEqualTo(BatchStatus.FAILED);
        rig.database.execute("delete from " + copies + " where region = 'old'");

        finish(copyAll());

        assertThat(rowsIn(copies)).isEqualTo(40);
    }

    @Test
    void aTargetIsStillWatchedAfterALossWasAccepted() {
        failHalfWay(interruptedBy(() -> {}));
        rig.database.execute("delete from " + copies + " where id = 3");
        String code = refusal(interruptedBy(() -> {})).acceptanceCode().orElseThrow();

        assertThat(refusal(interruptedBy(this::truncate).build(), code)).hasMessageContaining("committed 40 rows");
    }

    @Test
    void aTruncateDuringAnUpsertFailsTheStep() {
        assertThat(refusal(truncatedUpsert(write))).hasMessageContaining("committed 40 rows");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id int primary key, region varchar(10)",
                "id int, region varchar(10)",
                "id int, region varchar(10), primary key (region, id)",
                "id varchar(10) primary key, region varchar(10)"
            })
    void rowsThatFollowATruncateDoNotHideIt(String columns) {
        copies = table(columns);
        write = withoutRights();

        assertThat(refusal(interruptedBy(this::refill))).hasMessageContaining("committed 40 rows");
    }

    @Test
    void rowsThatFollowATruncateDoNotHideItFromARestartUntilThatIsAccepted() {
        write = withoutRights();
        failHalfWay(upsertAll());
        refill();

        finish(upsertAll().build(), refusal(upsertAll()).acceptanceCode().orElseThrow());

        assertThat(rowsIn(copies)).isEqualTo(120);
    }

    @Test
    void rowsThatFollowATruncateDoNotHideItFromAStatement() {
        failHalfWay(inserting());
        refill();

        assertThat(refusal(inserting())).hasMessageContaining("committed 20 rows");
    }

    @Test
    void anUpsertThatWritesItsFirstKeysAgainDoesNotHideATruncate() {
        write = withoutRights();
        AtomicBoolean happened = new AtomicBoolean();
        JdbcSource<Sale> repeating = read.table(sales, (row, number) -> {
                    if (row.getInt("id") == 26 && !happened.getAndSet(true)) {
                        truncate();
                    }
                    int id = row.getInt("id");
                    return new Sale(id > 25 ? id % 5 + 1 : id, "any");
                })
                .pageSize(5);

        assertThat(failureOf(copy(repeating, write.table(copies, Sale.class).upsert())
                        .build()))
                .contains("truncated");
    }

    @Test
    void aSensitiveKeyIsWatchedWithoutBeingStored() {
        copies = table("id int, region varchar(10), primary key (region, id)");
        rig.database.execute("update " + sales + " set region = 'secret'");
        failHalfWay(copyAll().sensitive("region"));
        assertThat(texts("select coalesce(witnesses, '') from cb_partition"))
                .noneMatch(text -> text.contains("secret"));
        refill();

        assertThat(refusal(copyAll().sensitive("region"))).hasMessageContaining("committed 20 rows");
    }

    @Test
    void asManyOtherRowsAreNotTheStepsOwn() {
        failHalfWay(copyAll());
        rig.database.execute("update " + copies + " set id = -id");

        assertThat(refusal(copyAll())).hasMessageContaining("committed 20 rows");
    }

    @Test
    void theClockStandsStillAcrossARestart() {
        String due = table("id int primary key, region varchar(10), at timestamp(6)");
        rig.database.execute(
                "insert into " + due + " select id, region, timestamp '2020-01-01 00:00:00' from " + sales);
        Supplier<ParallelStepBuilder> step =
                () -> copy(read.table(due, Sale.class).where("at < current_timestamp(6) and region <> 'now()'"));
        failHalfWay(step.get());
        rig.database.execute("update " + due + " set at = current_timestamp(6) where id > 30");

        finish(step.get());

        assertThat(rowsIn(copies)).isEqualTo(30);
    }

    @Test
    void aWritersStatementSeesOneTimeAcrossARestart() {
        String stamped = table("id int, at timestamp(6) null");
        ParallelStepBuilder step = copy(
                read.table(sales, Sale.class),
                write.sql("insert into " + stamped + " values (:id, current_timestamp(6))", Sale.class));
        failHalfWay(step);

        finish(step);

        assertThat(texts("select distinct at from " + stamped)).hasSize(1).doesNotContainNull();
    }

    @Test
    void aViewThatAsksForTheTimeIsReadInOneQueryOrNotAtAll() {
        String due = "due" + sales;
        String outer = "outer" + sales;
        rig.database.execute(
                "create view " + due + " as select * from " + sales + " where current_timestamp > date '2020-01-01'",
                "create view " + outer + " as select s.* from " + sales + " s, " + due + " d where s.id = d.id");

        for (JdbcSource<Sale> paged : List.of(
                read.table(outer, Sale.class).key("id"),
                read.query("select id, region from " + due, Sale.class).key("id"),
                read.table(sales, Sale.class).where("id in (select id from " + outer + ")"))) {
            assertThat(failureOf(copy(paged).build())).containsIgnoringCase(due).contains("asks for the time");
        }
        finish(copy(read.table(outer, Sale.class)));

        assertThat(rowsIn(copies)).isEqualTo(40);
    }

    @Test
    void aStatementPerRangeSeesOneTime() {
        String stamped = table("id int primary key, at timestamp(6) null");
        fill(stamped, 40, n -> n + ", null");

        finish(rig.steps
                .named("stamp")
                .execute(read.table(stamped)
                        .perRange("update " + stamped + " set at = current_timestamp(6) where :range"))
                .chunkSize(5));

        assertThat(texts("select distinct at from " + stamped)).hasSize(1).doesNotContainNull();
    }

    @Test
    void eachStandInGivesWhatItsFunctionGaveAtThatMoment() {
        Sql sql = new Sql(rig.database.dataSource());
        Clocks standIns = sql.dialect().surroundings().clocks();
        for (String clock : clocks()) {
            Instant now = sql.dialect().surroundings().now(sql);
            String earlier = standIns.stoppedAt(now.minusSeconds(2), clock);
            String later = standIns.stoppedAt(now.plusSeconds(120), clock);
            // A time of day begins again at midnight.
            String query = "select case when %1$s between %2$s and %3$s or %3$s < %2$s then 1 else 0 end";

            assertThat(earlier).isNotEqualTo(clock);
            assertThat(number(query.formatted(clock, earlier, later))).as(clock).isEqualTo(1);
        }
    }

    @Test
    void sessionsKeepToThePlanningNodesZoneAndAreLeftAsFound() {
        String minutes = table("id int, in_session int");
        Function<DataSource, ParallelStepBuilder> step = pool -> copy(
                read.using(pool).table(sales, Sale.class).where(minuteInSession() + " = 30"),
                write.using(pool)
                        .sql("insert into " + minutes + " values (:id, " + minuteInSession() + ")", Sale.class));
        try (HikariDataSource first = poolWith(settingZone("+05:30"));
                HikariDataSource second = poolWith(settingZone("+02:00"))) {
            second.setAutoCommit(false);
            second.setIsolateInternalQueries(true);
            failHalfWay(step.apply(first));

            finish(step.apply(second));

            assertThat(texts("select in_session from " + minutes)).hasSize(40).containsOnly("30");
            assertThat(minutesOfAllSessions(second)).isNotEmpty().containsOnly(0);
        }
    }

    @Test
    void aTenantThatOnlyTheLaunchingThreadHasIsRefused() {
        try (HikariDataSource pool = poolWith("select 1")) {
            ParallelStep step = copy(read.using(byTenant(pool))
                            .table(tenantsView(), Sale.class)
                            .key("id"))
                    .build();
            TENANT.set("south");

            assertThat(start(step, "").getAllFailureExceptions().get(0)).hasMessageContaining("context(...)");
            assertThat(rowsIn(copies)).isZero();
        } finally {
            TENANT.remove();
        }
    }

    @Test
    void aContextGivesEveryThreadTheTenantAndARestartIsHeldToIt() {
        String view = tenantsView();
        try (HikariDataSource pool = poolWith("select 1")) {
            Function<String, ParallelStepBuilder> step = tenant -> copy(read.using(byTenant(pool))
                            .table(view, Sale.class)
                            .key("id"))
                    .context(job -> {
                        TENANT.set(tenant);
                        return TENANT::remove;
                    });
            failHalfWay(step.apply("south"));

            assertThat(refusal(step.apply("north"))).hasMessageContaining("the source's session variables");
            finish(step.apply("south"));

            assertThat(texts("select region from " + copies)).hasSize(20).containsOnly("south");
        }
    }

    /** An upsert of distinct keys, whose target is truncated after its fifth chunk. */
    ParallelStepBuilder truncatedUpsert(Writers writers) {
        AtomicBoolean happened = new AtomicBoolean();
        return rig.steps
                .named("upsert")
                .read(read.table(sales, Sale.class))
                .process(sale -> {
                    if (sale.id() == 26 && !happened.getAndSet(true)) {
                        CompletableFuture.runAsync(this::truncate).join();
                    }
                    return sale;
                })
                .write(writers.table(copies, Sale.class).upsert())
                .partitions(1)
                .chunkSize(5);
    }

    /** Writers whose user has no right to see a table's storage, where that takes one. */
    Writers withoutRights() {
        return write;
    }

    private ParallelStepBuilder inserting() {
        return copy(
                read.table(sales, Sale.class),
                write.sql(
                        "insert into " + copies + " select :id, :region from " + sales + " where id = 1", Sale.class));
    }

    private void refill() {
        truncate();
        fill(copies, 100, n -> -n + ", 'other'");
    }

    void truncate() {
        rig.database.execute("truncate table " + copies);
    }

    ParallelStepBuilder upsertAll() {
        return copy(
                read.table(sales, Sale.class), write.table(copies, Sale.class).upsert());
    }

    /** The copy, with this event between two of its chunks. */
    ParallelStepBuilder interruptedBy(Runnable event) {
        return copy(salesInterruptedBy(event));
    }

    JdbcSource<Sale> salesInterruptedBy(Runnable event) {
        AtomicBoolean happened = new AtomicBoolean();
        // A page is fetched outside the chunk's transaction.
        return read.table(sales, (row, number) -> {
                    if (row.getInt("id") == 26 && !happened.getAndSet(true)) {
                        event.run();
                    }
                    return new Sale(row.getInt("id"), row.getString("region"));
                })
                .pageSize(5);
    }

    private List<Integer> minutesOfAllSessions(HikariDataSource pool) {
        if (pool.getHikariPoolMXBean().getIdleConnections() == 0) {
            return List.of();
        }
        try (Connection held = pool.getConnection();
                Statement statement = held.createStatement();
                ResultSet row = statement.executeQuery("select " + minuteInSession())) {
            row.next();
            return Stream.concat(Stream.of(row.getInt(1)), minutesOfAllSessions(pool).stream())
                    .toList();
        } catch (SQLException failure) {
            throw new AssertionError(failure);
        }
    }

    private DataSource byTenant(DataSource pool) {
        return settingOnBorrow(pool, this::settingTenant);
    }

    static DataSource settingOnBorrow(DataSource pool, UnaryOperator<String> setting) {
        return new DelegatingDataSource(pool) {

            @Override
            public Connection getConnection() throws SQLException {
                Connection connection = super.getConnection();
                try (Statement statement = connection.createStatement()) {
                    statement.execute(setting.apply(TENANT.get()));
                }
                return connection;
            }
        };
    }
}
