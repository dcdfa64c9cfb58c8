package io.clusterboost.jdbc.internal.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.clusterboost.jdbc.SetupException;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.test.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.core.task.SimpleAsyncTaskExecutor;

/** Each test begins with the tables of an earlier release, which hold one row. */
abstract class UpgradeContract {

    private static final String ADD_WEIGHT = "alter table cb_sample add weight int default 1 not null";
    private static final Schema EARLIER = new Schema(
            SetupException.class, "sample", 1, List.of("create table cb_sample (id {long} not null primary key)"));
    private static final Schema LATER = EARLIER.upgradedBy(ADD_WEIGHT, "alter table cb_sample add note {text}")
            .upgradedBy(
                    "create table cb_extra (id {long} not null primary key)",
                    "create index cb_sample_weight on cb_sample (weight)");

    private final TestDatabase database;
    private final Sql sql;
    private final SimpleAsyncTaskExecutor threads = new SimpleAsyncTaskExecutor();

    UpgradeContract(TestDatabase database) {
        this.database = database;
        this.sql = new Sql(database.dataSource());
    }

    /** Counts the sessions whose {@code alter table} waits for a lock. */
    abstract String waitingAlters();

    @BeforeEach
    void installTheEarlierRelease() {
        EARLIER.ensure(database.dataSource());
        database.execute("insert into cb_sample (id) values (7)");
    }

    @AfterEach
    void drop() {
        database.close();
    }

    @Test
    void nodesThatStartTogetherAllGetTheUpgrades() {
        CyclicBarrier start = new CyclicBarrier(6);
        Stream.generate(() -> threads.submitCompletable(() -> {
                    start.await();
                    LATER.ensure(database.dataSource());
                    assertUpgraded();
                    return true;
                }))
                .limit(6)
                .toList()
                .forEach(CompletableFuture::join);
    }

    @Test
    void anUpgradeThatADeadNodeBeganIsFinished() {
        database.execute(ADD_WEIGHT);

        LATER.ensure(database.dataSource());

        assertUpgraded();
    }

    @Test
    void theEarlierReleaseRestartsOnUpgradedTables() {
        LATER.ensure(database.dataSource());

        EARLIER.ensureUsable(database.dataSource());

        assertThat(sql.update("insert into cb_sample (id) values (8)")).isOne();
    }

    @Test
    void aTableThatTheEarlierReleaseCreatedAgainIsUpgradedAgain() {
        LATER.ensure(database.dataSource());
        database.execute("drop table cb_sample");
        EARLIER.ensure(database.dataSource());
        database.execute("insert into cb_sample (id) values (7)");

        LATER.ensure(database.dataSource());

        assertUpgraded();
    }

    @Test
    void anUpgradeThatWaitsForATransactionLetsOthersPass() throws SQLException {
        CompletableFuture<Void> upgrade;
        try (Connection holder = database.dataSource().getConnection();
                Statement statement = holder.createStatement()) {
            holder.setAutoCommit(false);
            statement.execute("update cb_sample set id = 7");
            upgrade = threads.submitCompletable(() -> LATER.ensure(database.dataSource()));
            await().until(() -> sql.first(waitingAlters(), row -> row.getInt(1)).orElseThrow() > 0);

            assertThat(sql.withTimeout(Duration.ofSeconds(20)).list("select id from cb_sample", row -> row.getInt(1)))
                    .containsExactly(7);
            holder.commit();
        }
        upgrade.join();
        assertUpgraded();
    }

    @Test
    void aUserWhoMayNotUpgradeIsShownTheScriptThatDoes() {
        TestDatabase limited = database.createUser();
        database.execute(
                "grant select on cb_schema to " + limited.username(),
                "grant select on cb_sample to " + limited.username());

        assertThatThrownBy(() -> LATER.ensure(limited.dataSource()))
                .hasMessageMatching("(?s).* io/clusterboost/jdbc/upgrade-2-\\w+.sql and then \\S+upgrade-3-.*")
                .isInstanceOfSatisfying(
                        SetupException.class,
                        refusal -> database.execute(
                                refusal.remedy().lines().skip(1).toArray(String[]::new)));

        LATER.ensure(limited.dataSource());
        assertUpgraded();
    }

    private void assertUpgraded() {
        assertThat(sql.list(
                        "select id, weight, note, (select count(*) from cb_extra) from cb_sample",
                        row -> row.getInt(1) + " " + row.getInt(2) + " " + row.getString(3) + " " + row.getInt(4)))
                .containsExactly("7 1 null 0");
        assertThat(sql.list("select * from cb_schema", row -> row.getString(1) + " " + row.getInt(2)))
                .containsExactlyInAnyOrder("sample 1", "sample/2 2", "sample/3 3");
    }
}
