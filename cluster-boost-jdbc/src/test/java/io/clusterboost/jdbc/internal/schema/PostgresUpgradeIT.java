package io.clusterboost.jdbc.internal.schema;

import io.clusterboost.test.TestDatabase;

class PostgresUpgradeIT extends UpgradeContract {

    PostgresUpgradeIT() {
        super(TestDatabase.postgres());
    }

    @Override
    String waitingAlters() {
        return "select count(*) from pg_locks where not granted and mode = 'AccessExclusiveLock'";
    }
}
