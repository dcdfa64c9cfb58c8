package io.clusterboost.steps;

import io.clusterboost.test.TestDatabase;

class PostgresStepTest extends ParallelStepContract {

    @Override
    TestDatabase database() {
        return TestDatabase.postgres();
    }
}
