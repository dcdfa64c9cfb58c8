package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.TestDatabase;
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
}
