package io.clusterboost.admin;

import io.clusterboost.jdbc.Dialect;
import io.clusterboost.test.TestDatabase;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ShippedScriptsIT {

    @Test
    void runTogetherOnPostgres() {
        try (TestDatabase database = TestDatabase.postgres()) {
            ShippedScriptsTest.assertRunTogether(database, Dialect.POSTGRESQL);
        }
    }

    @Test
    @Tag("servers")
    void runTogetherOnMariaDb() {
        try (TestDatabase database = TestDatabase.mariadb()) {
            ShippedScriptsTest.assertRunTogether(database, Dialect.MARIADB);
        }
    }
}
