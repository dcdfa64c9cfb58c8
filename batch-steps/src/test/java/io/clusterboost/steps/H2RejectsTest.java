package io.clusterboost.steps;

import io.clusterboost.test.TestDatabase;

class H2RejectsTest extends RejectsContract {

    @Override
    TestDatabase database() {
        return TestDatabase.h2();
    }
}
