package io.clusterboost.jdbc.internal.dialect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.tuple;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.columns.TableColumn.Filling;
import io.clusterboost.test.TestDatabase;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

class TableTest {

    @Test
    void onH2() {
        try (TestDatabase database = TestDatabase.h2()) {
            describesTables(database);
        }
    }

    @Test
    @Tag("servers")
    void onMariaDb() {
        try (TestDatabase database = TestDatabase.mariadb()) {
            describesTables(database);
        }
    }

    @Test
    void onPostgres() {
        try (TestDatabase database = TestDatabase.postgres()) {
            describesTables(database);
            database.execute(
                    "create domain moment as timestamptz default now()",
                    "create table \"Twin\" (at moment not null)",
                    "create table \"TWIN\" (n int not null, m int not null)",
                    "create unique index on \"TWIN\" (n) where n > 0",
                    "create unique index on \"TWIN\" (m) include (n)",
                    "create table parent (id int primary key)",
                    "create table child () inherits (parent)");

            assertThat(table(database, "Twin").columns())
                    .extracting(TableColumn::javaType, TableColumn::required)
                    .containsExactly(tuple(OffsetDateTime.class, false));
            assertThat(key(database, "\"TWIN\"")).containsExactly("m");
            assertThat(key(database, "parent")).isEmpty();
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> table(database, "twin"))
                    .withMessageContaining("could mean any of");
        }
    }

    @Test
    void onPostgresTheFirstSchemaOnThePathThatHasTheTableWins() {
        try (TestDatabase database = TestDatabase.postgres()) {
            database.execute(
                    "create schema early",
                    "create schema late",
                    "create domain sure as int not null",
                    "create table late.twice (n int)",
                    "create table early.twice (n sure, m int not null)",
                    "create table late.once (n int)");
            SingleConnectionDataSource session =
                    new SingleConnectionDataSource(database.url(), database.username(), database.password(), true);
            try (session) {
                new Sql(session).update("set search_path = early, late");

                Table twice = Table.named(session, "twice", IllegalArgumentException::new);
                assertThat(twice.schema()).isEqualTo("early");
                assertThat(twice.unprovenNotNull()).containsExactly("n");
                assertThat(Table.named(session, "once", IllegalArgumentException::new)
                                .schema())
                        .isEqualTo("late");
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> Table.named(session, "never", IllegalArgumentException::new))
                        .withMessage("The table never does not exist in late.");
            }
        }
    }

    @Test
    void aPostgresIndexWithAnotherEqualityThanItsColumnIsNoKey() {
        try (TestDatabase database = TestDatabase.postgres()) {
            database.execute(
                    "create collation folded (provider = icu, locale = 'und-u-ks-level2', deterministic = false)",
                    "create table words (loose text collate folded not null, exact varchar not null)",
                    "create unique index on words (loose collate \"C\")",
                    "create unique index on words (exact collate \"C\" varchar_pattern_ops)");

            assertThat(key(database, "words")).containsExactly("exact");
        }
    }

    @Test
    void aPartitionHasItsParentsSerialColumn() {
        try (TestDatabase database = TestDatabase.postgres()) {
            database.execute(
                    "create table \"Whole\" (id serial, n int) partition by list (n)",
                    "create table part partition of \"Whole\" default");

            assertThat(table(database, "part").columns())
                    .extracting(TableColumn::filling)
                    .containsExactly(Filling.IDENTITY, Filling.NONE);
        }
    }

    private static void describesTables(TestDatabase database) {
        database.execute(
                "create table a_b (x bigint, y date, total numeric(9, 2) default 0, note varchar(7), primary key (y, x))",
                "create table axb (loose int unique, p int not null, q int not null, r int not null unique, unique (p, q))",
                "create table bare (n int unique)");
        Table table = table(database, "A_b");

        assertThat(table.columns())
                .extracting(TableColumn::javaType, TableColumn::required, TableColumn::filling)
                .containsExactly(
                        tuple(Long.class, true, Filling.NONE),
                        tuple(LocalDate.class, true, Filling.NONE),
                        tuple(BigDecimal.class, false, Filling.DEFAULT),
                        tuple(String.class, false, Filling.NONE));
        assertThat(table.columns().get(2))
                .extracting(TableColumn::size, TableColumn::scale)
                .containsExactly(9, 2);
        assertThat(table(database, table.quotedName())).isEqualTo(table);
        assertThat(table(database, table.schema() + ".a_B")).isEqualTo(table);
        assertThat(key(database, "a_b")).containsExactly("y", "x");
        assertThat(key(database, "axb")).containsExactly("r");
        assertThat(key(database, "bare")).isEmpty();
        for (String wrong :
                List.of("a%", "a__", "bare; drop table bare", "other.bare", "", "bare.", "a.b.c", "\"Bare\"")) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> table(database, wrong))
                    .withMessageMatching(".*(does not exist|is not a table name).*");
        }
    }

    private static Table table(TestDatabase database, String name) {
        return Table.named(database.dataSource(), name, IllegalArgumentException::new);
    }

    private static List<String> key(TestDatabase database, String name) {
        return table(database, name).key().stream()
                .map(column -> column.name().toLowerCase(Locale.ROOT))
                .toList();
    }
}
