package io.clusterboost.steps;

import io.clusterboost.test.TestDatabase;

class H2StepTest extends ParallelStepContract {

    @Override
    TestDatabase database() {
        return TestDatabase.h2();
    }
}
