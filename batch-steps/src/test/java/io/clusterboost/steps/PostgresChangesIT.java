package io.clusterboost.steps;

import io.clusterboost.test.TestDatabase;

class PostgresChangesIT extends ChangesContract {

    @Override
    TestDatabase database() {
        return TestDatabase.postgres();
    }

    @Override
    String instantType() {
        return "timestamptz";
    }
}
