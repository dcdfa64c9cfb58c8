package io.clusterboost.writers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.test.TestDatabase;
import io.clusterboost.writers.internal.route.FewRowsRoute;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.dao.DataAccessException;

class PostgresWriterTest extends WriterSuite {

    private static final String VERB = "verb text default split_part(current_query(), ' ', 1)";
    private static final Chunk<Map<String, Object>> TWO_ROWS = Chunk.of(Map.of("n", 1), Map.of("n", 2));

    @Override
    TestDatabase open() {
        return TestDatabase.postgres();
    }

    @Override
    String stored() {
        return " stored";
    }

    @ParameterizedTest
    @ValueSource(strings = {"text default 'INV-' || nextval('numbers')", "bigint default nextval('numbers')"})
    void aColumnThatOnlyDrawsOnASequenceIsLikeAnyOther(String type) {
        record Bill(int id, Long number) {}
        database.execute(
                "create sequence if not exists numbers",
                "drop table if exists bills",
                "create table bills (id int primary key, number " + type + ")",
                "insert into bills values (1)");

        write.table("bills", Bill.class).upsert().write(Chunk.of(new Bill(1, 77L), new Bill(2, null)));

        assertThat(jdbc.queryForList("select number from bills order by id", String.class))
                .containsExactly("77", null);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            varchar(3)[]   | {"a b", abc  , NULL, "\\"\\\\ "} | {{a},{"ab  "}}
            varchar(3)[]   | {"😀😀 "}                       | {abc\\ }
            name[]         | {a}                             | {a123456789b123456789c123456789d123456789e123456789f123456789g123}
            date[]         | {"2020-01-01 00:00:00"}         | {2020-01-01 10:00}
            timestamp[]    | {"2020-01-01 10:00:00.5"}       | {"2020-01-01 10:00:00+02"}
            """)
    void anElementThatWouldBeCutIsRefused(String type, String whole, String cut) {
        database.execute("drop table if exists lists", "create table lists (list " + type + ")");

        write.table("lists").write(Chunk.of(Map.of("list", whole)));

        assertThatExceptionOfType(BadItemException.class)
                .isThrownBy(() -> write.table("lists").write(Chunk.of(Map.of("list", cut))))
                .withMessageContainingAll("list", "holds an element that");
    }

    @Test
    void aNullInAnArrayNeverBecomesAWord() {
        jdbc.execute("create table tagged (tags text[])");
        transaction.executeWithoutResult(status -> {
            jdbc.execute("set local array_nulls = off");

            write.table("tagged").write(Chunk.of(Map.of("tags", Arrays.asList(null, "NULL"))));

            assertThat(jdbc.queryForObject("select tags || current_setting('array_nulls') from tagged", String.class))
                    .isEqualTo("{NULL,\"NULL\",off}");
        });
    }

    @Test
    void anUpsertSetsASerialColumnUnlessThatIsTheTablesKey() {
        database.execute(
                "create table tickets (id serial primary key, code int unique, place serial)",
                "insert into tickets (code) values (5)");

        write.table("tickets").upsert("code").write(Chunk.of(Map.of("id", 8, "code", 5, "place", 9)));

        assertThat(jdbc.queryForObject("select id || ' ' || place from tickets", String.class))
                .isEqualTo("1 9");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            id int primary key deferrable, n int                    | declare this one not deferrable
            id int, n int                                           | needs a unique index
            id int primary key, n int generated always as identity  | Leave the column out""")
    void anUpsertThatTheServerCannotDoNamesTheRemedy(String columns, String remedy) {
        database.execute("drop table if exists awkward", "create table awkward (" + columns + ")");

        assertThatExceptionOfType(DataAccessException.class)
                .isThrownBy(() -> write.table("awkward").upsert("id").write(Chunk.of(Map.of("id", 1, "n", 1))))
                .withMessageContainingAll("awkward", remedy);
    }

    @ParameterizedTest
    @ValueSource(strings = {"P0001", "45000", "U0001"})
    void aTriggersRefusalIsABadItem(String state) {
        database.execute(
                "drop table if exists guarded",
                "create table guarded (n int, word text)",
                "create or replace function guard() returns trigger language plpgsql as $$ begin"
                        + " if new.n = 2 then raise 'no' using errcode = '" + state + "'; end if; return new; end $$",
                "create trigger guard before insert on guarded for each row execute function guard()");

        assertSecondIsBad("guarded");
    }

    @Test
    void copiesIntoPlainAndPartitionedTables() {
        database.execute(
                "create table plain (n int, " + VERB + ")",
                "create table parted (n int, " + VERB + ") partition by range (n)",
                "create table parted_all partition of parted default");

        assertThat(routeInto("plain")).isEqualTo("copy");
        assertThat(routeInto("parted")).isEqualTo("copy");
    }

    @Test
    void insertsWhereCopyWouldDoSomethingElse() {
        database.execute(
                "create table under_view (n int, " + VERB + ")",
                "create view a_view as select * from under_view",
                "create table ruled (n int, " + VERB + ")",
                "create rule only_one as on insert to ruled where new.n = 2 do instead nothing",
                "create table odd_type (n money, " + VERB + ")");

        assertThat(routeInto("a_view")).isEqualTo("insert");
        assertThat(routeInto("odd_type")).isEqualTo("insert");
        assertThat(routeInto("ruled")).isEqualTo("insert");
        assertThat(jdbc.queryForList("select n from ruled", Integer.class)).containsExactly(1);
    }

    @Test
    void mapsWithChangingKeysShareOneStatement() {
        database.execute(
                "create table gaps (a int, b int, sent timestamptz default statement_timestamp())",
                "create table preset (a int, b int default 7)",
                "create view over_preset as select * from preset");
        Chunk<Map<String, Object>> rows = Chunk.of(Map.of("a", 1), Map.of("b", 2), Map.of("a", 3));

        write.table("gaps").write(rows);
        write.table("over_preset").write(rows);

        assertThat(jdbc.queryForList("select count(*) from gaps group by sent", Integer.class))
                .containsExactly(3);
        assertThat(jdbc.queryForList("select b from preset", Integer.class)).containsExactly(7, 2, 7);
    }

    @Test
    void aFewRowsAreInsertedAndABadOneAmongThemIsStillNamed() {
        database.execute("create table few (n int primary key, " + VERB + ")");
        write.table("few").write(TWO_ROWS);

        assertThatExceptionOfType(BadItemException.class)
                .isThrownBy(() -> write.table("few").write(Chunk.of(Map.of("n", 3), Map.of("n", 2), Map.of("n", 4))))
                .satisfies(refusal -> assertThat(refusal.index()).isEqualTo(1));
        assertThat(jdbc.queryForList("select trim(verb) from few", String.class))
                .hasSize(2)
                .doesNotContain("copy");
    }

    @Test
    void anUpsertNamesTheColumnThatTheServerCannotRead() {
        database.execute("create table documents (id int primary key, title text, body jsonb)");

        assertThatThrownBy(() -> write.table("documents")
                        .upsert()
                        .write(Chunk.of(Map.<String, Object>of("id", 1, "title", "a", "body", "{bad"))))
                .hasMessageStartingWith("column body: '{bad'");
    }

    @Test
    void rowSecurityApplies() {
        TestDatabase clerk = database.createUser();
        database.execute(
                "create table secured (n int)",
                "alter table secured enable row level security",
                "create policy small on secured with check (n < 3)",
                "grant insert on secured to " + clerk.username());
        TableWriter<Map<String, Object>> writer =
                write.using(clerk.dataSource()).table("secured");

        writer.write(TWO_ROWS);

        assertThatThrownBy(() -> writer.write(Chunk.of(Map.<String, Object>of("n", 3))))
                .rootCause()
                .hasMessageContaining("row-level security");
        assertThat(jdbc.queryForList("select n from secured", Integer.class)).containsExactly(1, 2);
    }

    @Test
    void namesAreQuoted() {
        database.execute(
                "create schema \"My Schema\"", "create table \"My Schema\".\"a\"\"b 7\" (\"select\" int unique)");
        Map<String, Object> row = Map.of("select", 1);

        assertThatExceptionOfType(BadItemException.class)
                .isThrownBy(() -> write.table("my schema.\"a\"\"b 7\"").write(Chunk.of(row, row)))
                .satisfies(refusal -> assertThat(refusal.index()).isEqualTo(1));
    }

    @Test
    void aFailedBatchDoesNotSpellOutItsValues() {
        assertThatThrownBy(() -> write.sql("update nowhere set name = :name", Item.class)
                        .write(Chunk.of(Item.of(1, "SECRET"), Item.of(2, "SECRET"))))
                .cause()
                .hasMessageContaining("nowhere")
                .hasMessageNotContaining("SECRET");
    }

    @Test
    void aCheckIsBlamedOnItsColumn() {
        assertThatThrownBy(
                        () -> write.table("items", Item.class).write(Chunk.of(new Item(1, "a", BigDecimal.ZERO, null))))
                .hasMessageStartingWith("column unit_price: '0' refused");
    }

    record Trap(int n, Runnable action) {
        @Override
        public int n() {
            action.run();
            return n;
        }
    }

    @Test
    void aBugInsideCopyLeavesTheConnectionUsable() {
        transaction.executeWithoutResult(status -> {
            Object savepoint = status.createSavepoint();
            assertThatThrownBy(() -> writeTrap("bugged", () -> {
                        throw new IllegalStateException("bug");
                    }))
                    .hasMessage("bug");
            status.rollbackToSavepoint(savepoint);
            write.table("items", Item.class).write(new Chunk<>(items(2)));
        });

        assertThat(storedItems()).hasSize(2);
    }

    @Test
    void aSessionEndedInsideCopyIsTransientAndNoItemsFault() {
        Runnable kill = () -> database.execute("select pg_terminate_backend(pid, 10000) from pg_stat_activity"
                + " where datname = current_database() and query like 'copy \"killed\"%'");

        assertThatThrownBy(() -> transaction.executeWithoutResult(status -> writeTrap("killed", kill)))
                .isNotInstanceOf(BadItemException.class)
                .matches(SqlErrors::isTransient);
        assertThat(storedItems()).isEmpty();
    }

    private void writeTrap(String table, Runnable action) {
        database.execute("create table " + table + " (n int)");
        List<Trap> rows = new ArrayList<>(Collections.nCopies(50_000, new Trap(1, () -> {})));
        rows.set(20_000, new Trap(2, action));
        write.table(table, Trap.class).without("action").write(new Chunk<>(rows));
    }

    private String routeInto(String table) {
        Chunk<Map<String, Object>> rows = new Chunk<>(Collections.nCopies(FewRowsRoute.MOST_ROWS, Map.of("n", 2)));
        rows.add(Map.of("n", 1));
        write.table(table).write(rows);
        return jdbc.queryForObject("select distinct verb from " + table, String.class);
    }

    @Test
    void noTextIsCutToFitATypeOfTheCatalog() {
        jdbc.execute("create table labels (label name, kind \"char\")");

        for (String column : List.of("label", "kind")) {
            assertThatExceptionOfType(BadItemException.class)
                    .isThrownBy(() -> write.table("labels").write(Chunk.of(Map.of(column, "é".repeat(32)))))
                    .withMessageContainingAll("column " + column, "too long");
        }
    }
}
