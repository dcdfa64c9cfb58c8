package io.clusterboost.jdbc.internal.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.jdbc.SetupException;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.postgres.Postgres;
import io.clusterboost.test.TestDatabase;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.stream.Stream;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.task.SimpleAsyncTaskExecutor;

class SchemaTest {

    private static final List<String> TABLES = List.of(
            "create table cb_sample (id {long} not null primary key, label {name}, body {text})",
            "create index cb_sample_label on cb_sample (label)");
    private static final Schema SCHEMA = new Schema(SchemaTest.class, "sample", 1, TABLES);
    private static final Schema UPGRADED = SCHEMA.upgradedBy("alter table cb_sample add note {text}");

    @Test
    void nodesThatStartTogetherOnPostgresAllGetTheTables() {
        startTogether(TestDatabase.postgres(), 6);
    }

    @Test
    void nodesThatStartTogetherOnH2AllGetTheTables() {
        startTogether(TestDatabase.h2(), 6);
    }

    @Test
    @Tag("servers")
    void nodesThatStartTogetherOnMariaDbAllGetTheTables() {
        startTogether(TestDatabase.mariadb(), 6);
    }

    private static void startTogether(TestDatabase database, int rowsAfterwards) {
        try (database) {
            Sql sql = new Sql(database.dataSource());
            CyclicBarrier start = new CyclicBarrier(6);
            Stream.generate(() -> new SimpleAsyncTaskExecutor().submitCompletable(() -> {
                        int node = start.await();
                        UPGRADED.ensure(database.dataSource());
                        return sql.update("insert into cb_sample (id) values (?)", node);
                    }))
                    .limit(6)
                    .toList()
                    .forEach(CompletableFuture::join);

            assertThat(sql.list("select id from cb_sample", row -> row.getInt(1)))
                    .hasSize(rowsAfterwards);
        }
    }

    @Test
    void tablesOfAnotherFormatAreRefused() {
        try (TestDatabase database = TestDatabase.h2()) {
            new Schema(SchemaTest.class, "sample", 2, TABLES).ensure(database.dataSource());

            assertThatThrownBy(() -> SCHEMA.ensure(database.dataSource()))
                    .isInstanceOf(SetupException.class)
                    .hasMessageContaining("have format 2, and this release knows format 1");
        }
    }

    @Test
    void aDroppedTableIsCreatedAgain() {
        try (TestDatabase database = TestDatabase.h2()) {
            UPGRADED.ensure(database.dataSource());
            database.execute("drop table cb_sample");

            UPGRADED.ensure(database.dataSource());

            assertThat(new Sql(database.dataSource()).update("insert into cb_sample (id, note) values (1, 'new')"))
                    .isOne();
        }
    }

    @Test
    void anUpgradeAloneCreatesNoTables() {
        try (TestDatabase database = TestDatabase.h2()) {
            UPGRADED.upgradeIfInstalled(database.dataSource());

            assertThatThrownBy(() -> database.execute("select * from cb_schema"))
                    .hasMessageContaining("not found");
        }
    }

    @RepeatedTest(5)
    void nodesThatUpgradeH2TogetherKeepItsRows() {
        TestDatabase database = TestDatabase.h2();
        SCHEMA.ensure(database.dataSource());
        database.execute("insert into cb_sample (id) values (7)");

        startTogether(database, 7);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "alter table cb_sample drop column label",
                "alter table cb_sample add note {text} not null",
                "alter table cb_sample add constraint positive check (id > 0)",
                "create unique index cb_sample_once on cb_sample (label)",
                "update cb_sample set label = null"
            })
    void anUpgradeThatWouldBreakAnEarlierReleaseCannotBeDeclared(String statement) {
        assertThatThrownBy(() -> SCHEMA.upgradedBy(statement))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(statement);
    }

    @Test
    void eachMissingRightIsRefusedOnPostgres() {
        refusesEachMissingRight(TestDatabase.postgres());
    }

    @Test
    @Tag("servers")
    void eachMissingRightIsRefusedOnMariaDb() {
        refusesEachMissingRight(TestDatabase.mariadb());
    }

    private static void refusesEachMissingRight(TestDatabase owner) {
        try (owner;
                TestDatabase limited = owner.createUser()) {
            String user = limited.username();
            SCHEMA.ensure(owner.dataSource());
            owner.execute(
                    "insert into cb_sample (id) values (7)",
                    "grant select on cb_schema to " + user,
                    "grant select, insert, update, delete on cb_sample to " + user);

            for (String right : List.of("select", "insert", "update", "delete")) {
                owner.execute("revoke " + right + " on cb_sample from " + user);
                assertThatThrownBy(() -> SCHEMA.ensureUsable(limited.dataSource()), "without %s", right)
                        .isInstanceOf(SetupException.class)
                        .hasMessageContaining("lacks a right to cb_sample");
                owner.execute("grant " + right + " on cb_sample to " + user);
            }

            SCHEMA.ensureUsable(limited.dataSource());
            assertThat(new Sql(owner.dataSource()).list("select id from cb_sample", row -> row.getInt(1)))
                    .containsExactly(7);
        }
    }

    @Test
    void theScriptThatIsShownSparesTheRightToCreateTables() {
        try (TestDatabase owner = TestDatabase.postgres();
                TestDatabase limited = owner.createUser()) {
            owner.execute("revoke create on schema public from public");
            assertThatThrownBy(() -> SCHEMA.ensure(limited.dataSource()))
                    .hasMessageContaining(SCHEMA.ddl(new Postgres()));

            owner.execute(SCHEMA.ddl(new Postgres()), "grant select on cb_schema, cb_sample to public");

            SCHEMA.ensure(limited.dataSource());
            assertThat(new Sql(limited.dataSource()).list("select id from cb_sample", row -> row.getInt(1)))
                    .isEmpty();
        }
    }
}
