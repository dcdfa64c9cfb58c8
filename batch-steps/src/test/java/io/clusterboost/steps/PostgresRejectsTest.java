package io.clusterboost.steps;

import io.clusterboost.test.TestDatabase;

class PostgresRejectsTest extends RejectsContract {

    @Override
    TestDatabase database() {
        return TestDatabase.postgres();
    }
}
