package io.clusterboost.steps;

import io.clusterboost.test.TestDatabase;
import java.util.List;

class H2SendsIT extends SendsContract {

    @Override
    StepRig newRig() {
        return new StepRig(TestDatabase.h2(), List.of());
    }
}
