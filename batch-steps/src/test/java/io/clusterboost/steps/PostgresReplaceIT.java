package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.steps.internal.run.CheckpointCleaner;
import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.batch.core.step.StepExecution;

class PostgresReplaceIT extends ReplaceContract {

    @Override
    TestDatabase database() {
        return TestDatabase.postgres();
    }

    @Override
    String grantRows(String user) {
        return "grant select, insert, update, delete on all tables in schema public to " + user;
    }

    @Override
    String writeStamp() {
        return "int";
    }

    @Override
    String stampOfRow() {
        return "ctid";
    }

    @Override
    void logWrites(String table, String log) {
        rig.database.execute(
                """
                create function %1$s() returns trigger language plpgsql as $$ begin
                  insert into %1$s values (lower(tg_op) || ' ' || coalesce(new.id, old.id));
                  return null;
                end $$""".formatted(log),
                "create trigger logging after insert or update or delete on %s for each row execute function %s()"
                        .formatted(table, log));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void comparesWhatIsStoredAndMovesTheSequence(boolean mayCreate) {
        String columns = "id int generated always as identity primary key, amount numeric, doc json, tags text[]";
        String source = table(columns);
        String target = table(columns);
        String insert =
                "insert into %s (amount, doc, tags) values (1.0, '{}', '{a}'), (%s, '{}', null), (1, '%s', null)";
        rig.database.execute(
                insert.formatted(source, "1.00", "{ }"),
                insert.formatted(target, "1.0", "{}"),
                "insert into " + source + " default values");

        StepExecution step = completes(rig.steps
                .named("copy")
                .read(read.table(source))
                .export(writers(mayCreate).table(target).replace())
                .build());

        String all = "select t::text from %s t order by id";
        assertThat(texts(all.formatted(target))).isEqualTo(texts(all.formatted(source)));
        assertThat(counts(step)).isEqualTo("1 inserted, 2 updated, 0 deleted, 1 unchanged");
        if (mayCreate) {
            assertThat(number("insert into " + target + " default values returning id"))
                    .isEqualTo(5);
        }
    }

    @Test
    void insertsANewRowWhileTheApplicationAddsItsOwn() {
        String source = table("id int primary key");
        String target = table("id serial primary key");
        fill(source, 21, n -> "" + -n);
        fill(target, 20, n -> "" + -n);
        // As a filter, it adds a row between any two statements that look at the table.
        rig.database.execute(
                "create function adds_to_%1$s() returns boolean language sql as 'insert into %1$s default values returning true'"
                        .formatted(target));

        completes(rig.steps
                .named("copy")
                .read(read.table(source))
                .export(write.table(target).replace().where("(select adds_to_" + target + "())"))
                .build());

        assertThat(number("select count(*) from " + target + " where id < 0")).isEqualTo(21);
    }

    @Test
    void startsOverAfterALostSnapshotSendsEachRowOnceAndLeavesNoTable() {
        String source = table("id int primary key, cents int");
        String target = table("id int primary key, cents int");
        fill(source, 100, n -> n + ", 1");
        String stagings = "select tablename from pg_tables where tablename like 'cb_staging%'";
        List<String> others = texts(stagings);
        Queue<Object> sent = new ConcurrentLinkedQueue<>();
        Runnable rewrite = () -> rig.database.execute(
                "update " + source + " set cents = 2", "alter table " + source + " alter cents type bigint");

        completes(rig.steps
                .named("copy")
                .read(read.table(source).pageSize(10))
                .export(write.table(target).replace())
                .thenSend((row, key) -> {
                    sent.add(row.get("cents"));
                })
                .chunkSize(10)
                .listener(SnapshotCases.atChunks(rewrite, 3))
                .build());
        rig.context.getBean(CheckpointCleaner.class).sweep();

        assertThat(number("select sum(cents) from " + target)).isEqualTo(200);
        assertThat(sent).hasSize(100).containsOnly(2);
        assertThat(texts(stagings)).isSubsetOf(others);
    }

    /** The source has changed, new and missing rows among a thousand, of which the filter takes nine in ten. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            select 1                                      | 5 inserted, 4 updated, 6 deleted, 891 unchanged
            update %s set name = 'own' where id = 1000    | 5 inserted, 4 updated, 6 deleted, 891 unchanged
            insert into %s values (2001, 1, 'own', 'sad') | 5 inserted, 4 updated, 7 deleted, 891 unchanged
            insert into %s values (15, 1, 'own', 'sad')   | 4 inserted, 5 updated, 6 deleted, 891 unchanged
            update %s set name = 'own' where id = 101     | 5 inserted, 5 updated, 6 deleted, 890 unchanged
            delete from %s where id = 101                 | 6 inserted, 4 updated, 6 deleted, 890 unchanged""")
    void stagesOnlyWhatDiffersAndMindsWhatTheApplicationChangesMeanwhile(String meanwhile, String counts) {
        String source = comparable(1000);
        String target = comparable(1006);
        rig.database.execute(
                "update " + target + " set mood = 'glad' where id between 1 and 4",
                "delete from " + target + " where id between 11 and 15");
        String stagings = "select tablename from pg_tables where tablename like 'cb_staging%' order by 1";
        List<String> others = texts(stagings);
        AtomicLong found = new AtomicLong();

        StepExecution step = completes(rig.steps
                .named("copy")
                .read(read.query("select * from " + source + " where tenant > 0 order by id"))
                .export(write.table(target).replace().where("tenant > :least", "least", 0))
                .chunkSize(450)
                .partitions(1)
                .expect("the application has written", totals -> {
                    found.set(number("select count(*) from "
                            + texts(stagings).stream()
                                    .filter(Predicate.not(others::contains))
                                    .findFirst()
                                    .orElseThrow()));
                    rig.database.execute(meanwhile.formatted(target));
                    return true;
                })
                .build());

        String all = "select t::text from %s t where tenant > 0 order by id";
        assertThat(texts(all.formatted(target))).isEqualTo(texts(all.formatted(source)));
        assertThat(number("select count(*) from " + target + " where tenant = 0"))
                .isEqualTo(100);
        assertThat(counts(step)).isEqualTo(counts);
        assertThat(found).hasValue(9);
        assertThat(routeOf(step)).endsWith("written by staging only the rows that differ");
        assertThat(texts(stagings)).isSubsetOf(others);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            7, 7, 'n7', 'sad'    | a key twice
            7, 7, 'new', 'sad'   | a key twice
            600, 1, 'new', 'sad' | belongs to a row outside""")
    void aKeyThatCannotBeRightIsFoundAmongUnchangedRows(String row, String problem) throws IOException {
        String target = comparable(600);
        Path input = linesOf(target, 0, id -> id == 599 ? row.replaceAll("[' ]", "") : null);

        assertThat(failureOf(rig.steps
                        .named("load")
                        .read(read.csv(input))
                        .export(write.table(target).replace().where("tenant > 0"))
                        .chunkSize(270)
                        .partitions(1)
                        .build()))
                .contains(problem);
    }

    @Test
    void theRowsOfRejectsAreSparedAmongUnchangedRows() throws IOException {
        String target = comparable(600);
        Map<Integer, String> bad = Map.of(101, "101,1,n101 and more,sad", 402, "402,2,n402,odd", 555, "601,1,n,sad");

        StepExecution step = completes(rig.steps
                .named("load")
                .read(read.csv(linesOf(target, -1, bad::get)))
                .export(write.table(target).replace())
                .chunkSize(300)
                .rejectLimit(2)
                .build());

        assertThat(counts(step)).isEqualTo("1 inserted, 0 updated, 1 deleted, 597 unchanged");
        assertThat(texts("select name from " + target + " where id in (101, 402, 555) order by id"))
                .containsExactly("n101", "n402");
    }

    private String comparable(int rows) {
        rig.database.execute(
                "do $$ begin create type mood as enum ('sad', 'glad'); exception when duplicate_object then end $$");
        String table = table("id int primary key, tenant int, name varchar(5), mood mood");
        fill(table, rows, n -> n + ", " + n % 10 + ", 'n" + n + "', 'sad'");
        return table;
    }

    /** A file of the rows above a tenant, with another line where the function gives one. */
    private Path linesOf(String table, int tenant, IntFunction<String> other) throws IOException {
        List<String> lines = new ArrayList<>(List.of("id,tenant,name,mood"));
        lines.addAll(rig.jdbc()
                .query(
                        "select id, concat_ws(',', id, tenant, name, mood) from " + table
                                + " where tenant > ? order by id",
                        (row, number) -> Objects.requireNonNullElse(other.apply(row.getInt(1)), row.getString(2)),
                        tenant));
        return Files.write(folder.resolve("lines.csv"), lines);
    }
}
