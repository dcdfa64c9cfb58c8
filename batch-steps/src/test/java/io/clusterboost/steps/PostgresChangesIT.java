package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.DatabaseServer;
import io.clusterboost.test.TestDatabase;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class PostgresChangesIT extends ChangesContract {

    @AutoClose
    private final DatabaseServer server =
            DatabaseServer.postgres().setting("max_prepared_transactions", "1").start();

    @Override
    TestDatabase database() {
        return server.createDatabase();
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

    @Test
    void missesNothingOfAPreparedTransaction() throws SQLException {
        assertMissesNothingOfAPreparedTransaction(
                List.of("begin", "%s", "prepare transaction 'late'"), "commit prepared 'late'");
    }
}
