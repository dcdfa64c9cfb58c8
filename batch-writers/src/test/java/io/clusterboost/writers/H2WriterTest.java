package io.clusterboost.writers;

import io.clusterboost.test.TestDatabase;

class H2WriterTest extends WriterSuite {

    @Override
    TestDatabase open() {
        return TestDatabase.h2();
    }
}
