package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.TestDatabase;
import org.junit.jupiter.api.Test;

class PostgresChangesIT extends ChangesContract {

    @Override
    TestDatabase database() {
        return TestDatabase.postgres();
    }

    @Override
    String instantType() {
        return "timestamptz";
    }

    @Test
    void refusesATableWhoseTransactionsAreOnAnotherServer() {
        rig.database.execute(
                "create extension file_fdw",
                "create server elsewhere foreign data wrapper file_fdw",
                "create foreign table far (id int not null, cents int, stamp timestamptz not null)"
                        + " server elsewhere options (filename '/dev/null')");

        assertThat(failureOf(rig.steps
                        .named("sync")
                        .read(read.table("far").key("id").ignore("stamp").changedSinceLastRun("stamp"))
                        .write(write.table(target).upsert())
                        .build()))
                .contains("a foreign table");
    }
}
