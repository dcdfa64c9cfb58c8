package io.clusterboost.steps;

import io.clusterboost.test.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.Tag;

@Tag("mysql")
class MySqlSendsIT extends SendsContract {

    @Override
    StepRig newRig() {
        return new StepRig(TestDatabase.mysql(), List.of());
    }
}
