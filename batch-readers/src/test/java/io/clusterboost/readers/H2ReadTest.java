package io.clusterboost.readers;

import io.clusterboost.test.TestDatabase;

class H2ReadTest extends JdbcSuite {

    @Override
    TestDatabase start() {
        return TestDatabase.h2();
    }
}
