package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.steps.internal.run.CheckpointCleaner;
import io.clusterboost.test.TestDatabase;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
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
}
