package io.clusterboost.steps;

import io.clusterboost.test.TestDatabase;
import org.junit.jupiter.api.Tag;

@Tag("mysql")
class MySqlRejectsIT extends RejectsContract {

    @Override
    TestDatabase database() {
        return TestDatabase.mysql();
    }
}
