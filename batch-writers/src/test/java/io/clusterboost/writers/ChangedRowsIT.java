package io.clusterboost.writers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

import io.clusterboost.test.TestDatabase;
import java.math.BigDecimal;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.jdbc.core.JdbcTemplate;

/** An upsert on PostgreSQL leaves unchanged rows unwritten, and stores what the plain one would. */
class ChangedRowsIT {

    private static final int ROWS = 600;

    private static TestDatabase database;
    private static JdbcTemplate jdbc;
    private static Writers write;

    @BeforeAll
    static void open() {
        database = TestDatabase.postgres();
        jdbc = new JdbcTemplate(database.dataSource());
        write = new Writers(database.dataSource());
        database.execute(
                "create function pass() returns trigger language plpgsql as 'begin return new; end'",
                "create collation folded (provider = icu, locale = 'und-u-ks-level2', deterministic = false)");
    }

    @AfterAll
    static void close() {
        database.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            select 1                                                                        | 12
            alter table t add note text default 'none'                                      | 12
            create publication other                                                        | 12
            create trigger seen before update on t for each row execute function pass()     | 600
            create publication named for table t                                            | 600
            create publication named for all tables                                         | 600
            alter table t add check (id > -1) not valid                                     | 600
            alter table t add note text, add check (note <> name)                           | 600""")
    void unchangedRowsAreWrittenOnlyWhereSomethingCouldTell(String setUp, int written) {
        createFilled();
        database.execute(setUp, "create table before as select id, ctid place from t");

        write.table("t").upsert().write(rows(id -> id % 50 == 0 ? "new" : "old"));

        assertThat(count("t join before using (id) where t.ctid <> place")).isEqualTo(written);
        assertThat(count("t where name = 'new'")).isEqualTo(12);
    }

    @ParameterizedTest
    @ValueSource(strings = {"int", "numeric", "numeric(9, 1)", "text", "text collate folded", "char(9)"})
    void anyChunksStoreWhatThePlainUpsertDoes(String keyType) {
        String columns = " (id %s primary key, amount numeric, name char(3))".formatted(keyType);
        database.execute(
                "drop table if exists fast, plain",
                "create table fast" + columns,
                "create table plain" + columns,
                "create trigger seen before update on plain for each row execute function pass()");
        Random random = new Random(keyType.hashCode());
        for (int round = 0; round < 8; round++) {
            int changes = List.of(1, 50, 2, 50).get(round % 4);
            Chunk<Map<String, Object>> chunk = new Chunk<>();
            for (int id = 0; id < ROWS + 40 * round; id++) {
                Object key = spelled(id, keyType, false);
                chunk.add(row(key, random.nextInt(changes) == 0 ? random.nextInt(4) : 0));
                if (round > 3 && id % 300 == 299) {
                    chunk.add(row(key, 1));
                    chunk.add(row(spelled(id, keyType, true), 0));
                }
            }
            write.table("fast").upsert().write(chunk);
            write.table("plain").upsert().write(chunk);

            assertThat(contentOf("fast")).isEqualTo(contentOf("plain"));
        }
    }

    /** The other spelling is the same key to the database. */
    private static Object spelled(int id, String type, boolean other) {
        return switch (type) {
            case "int" -> other ? (Object) ("" + id) : (Object) id;
            case "numeric" -> new BigDecimal(id + (other ? ".0" : ""));
            case "numeric(9, 1)" -> new BigDecimal(id + (other ? ".01" : ""));
            case "text collate folded" -> (other ? "K" : "k") + id;
            case "char(9)" -> "k" + id + (other ? " " : "");
            default -> "k" + id;
        };
    }

    private static Map<String, Object> row(Object key, int variant) {
        return Map.of(
                "id",
                key,
                "amount",
                new BigDecimal(variant == 1 ? "1.00" : "1.0"),
                "name",
                List.of("a", "a", "A", "a ").get(variant));
    }

    @Test
    void aLaterItemWinsThoughItEqualsTheStoredRow() {
        createFilled();
        Chunk<Map<String, Object>> rows = rows(id -> id == 400 ? "new" : "old");
        rows.add(Map.of("id", "400", "name", "old"));

        write.table("t").upsert().write(rows);

        assertThat(count("t where name = 'old'")).isEqualTo(ROWS);
    }

    @Test
    void aTextThatBeginsWithTheStoredOneAndIsTooLongIsRefused() {
        createFilled();

        assertThatExceptionOfType(BadItemException.class)
                .isThrownBy(() -> write.table("t").upsert().write(rows(id -> id == 431 ? "older" : "old")))
                .satisfies(bad -> assertThat(bad.index()).isEqualTo(431));
    }

    @Test
    void newRowsAreNumberedInTheOrderOfTheItems() {
        createFilled();
        database.execute("delete from t where id % 2 = 0", "alter table t add number serial");
        TableWriter<Map<String, Object>> upsert = write.table("t").upsert();
        upsert.write(rows(id -> "new"));
        database.execute("delete from t where id % 4 = 0");

        upsert.write(rows(id -> "now"));

        assertThat(jdbc.queryForList("select id from t where id % 4 = 0 order by number", Integer.class))
                .hasSize(ROWS / 4)
                .isSorted();
    }

    @Test
    void aKeyThatAnotherSessionInsertsDuringAMergeIsUpdated() throws Exception {
        createFilled();
        TableWriter<Map<String, Object>> upsert = write.table("t").upsert();
        upsert.write(rows(id -> "new"));
        database.execute("delete from t where id = 7");
        try (Connection other = database.dataSource().getConnection()) {
            other.setAutoCommit(false);
            other.createStatement().execute("insert into t values (7, 'its')");

            CompletableFuture<Void> merge = CompletableFuture.runAsync(() -> upsert.write(rows(id -> "now")));
            await().until(() ->
                    count("pg_stat_activity where wait_event_type = 'Lock' and query like '%merge into%'") > 0);
            other.commit();
            merge.join();
        }

        assertThat(count("t where name = 'now'")).isEqualTo(ROWS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"update t set name = 'its' where id in (7, 8)", "delete from t where id in (7, 8)"})
    void aRowThatAnotherSessionIsChangingIsWaitedFor(String change) throws Exception {
        createFilled();
        try (Connection other = database.dataSource().getConnection()) {
            other.setAutoCommit(false);
            other.createStatement().execute(change);

            CompletableFuture<Void> upsert = CompletableFuture.runAsync(
                    () -> write.table("t").upsert().write(rows(id -> id == 7 ? "new" : "old")));
            await().until(() ->
                    count("pg_stat_activity where wait_event_type = 'Lock' and query like '%cb_items%'") > 0);
            other.commit();
            upsert.join();
        }

        assertThat(jdbc.queryForList("select name from t where id in (7, 8) order by id", String.class))
                .containsExactly("new", "old");
    }

    @Test
    void aRowThatAnUpsertHasWrittenIsLeftUnwrittenByTheNext() {
        createFilled();
        write.table("t").upsert().write(rows(id -> "new"));
        database.execute("create table before as select id, ctid place from t");

        write.table("t").upsert().write(rows(id -> "new"));

        assertThat(count("t join before using (id) where t.ctid <> place")).isZero();
    }

    @Test
    void aRowOfAnInheritingTableIsNotTakenForTheTablesOwn() {
        createFilled();
        database.execute("create table heir () inherits (t)", "insert into heir select * from t", "delete from only t");

        write.table("t").upsert("id").write(rows(id -> "old"));

        assertThat(count("only t")).isEqualTo(ROWS);
    }

    private static void createFilled() {
        database.execute(
                "drop publication if exists named, other",
                "drop table if exists t, before cascade",
                "create table t (id int primary key, name varchar(3))",
                "insert into t select generate_series(0, %d), 'old'".formatted(ROWS - 1));
    }

    private static Chunk<Map<String, Object>> rows(IntFunction<String> name) {
        return new Chunk<>(IntStream.range(0, ROWS)
                .mapToObj(id -> Map.<String, Object>of("id", id, "name", name.apply(id)))
                .toList());
    }

    private static List<String> contentOf(String table) {
        return jdbc.queryForList("select t::text from " + table + " t order by id", String.class);
    }

    private static int count(String rows) {
        return jdbc.queryForObject("select count(*) from " + rows, Integer.class);
    }
}
