package io.clusterboost.admin;

import io.clusterboost.jdbc.internal.mariadb.MariaDb;
import io.clusterboost.jdbc.internal.postgres.Postgres;
import io.clusterboost.test.TestDatabase;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ShippedScriptsIT {

    @Test
    void runTogetherOnPostgres() {
        try (TestDatabase database = TestDatabase.postgres()) {
            ShippedScriptsTest.assertRunTogether(database, new Postgres());
        }
    }

    @Test
    @Tag("servers")
    void runTogetherOnMariaDb() {
        try (TestDatabase database = TestDatabase.mariadb()) {
            ShippedScriptsTest.assertRunTogether(database, new MariaDb());
        }
    }
}
