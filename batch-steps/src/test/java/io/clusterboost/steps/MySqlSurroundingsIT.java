package io.clusterboost.steps;

import io.clusterboost.test.TestDatabase;
import org.junit.jupiter.api.Tag;

@Tag("mysql")
class MySqlSurroundingsIT extends MySqlFamilySurroundings {

    @Override
    TestDatabase database() {
        return TestDatabase.mysql();
    }
}
