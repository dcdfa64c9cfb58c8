package io.clusterboost.steps;

import io.clusterboost.test.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.Tag;

@Tag("servers")
class MariaDbSendsIT extends SendsContract {

    @Override
    StepRig newRig() {
        return new StepRig(TestDatabase.mariadb(), List.of());
    }
}
