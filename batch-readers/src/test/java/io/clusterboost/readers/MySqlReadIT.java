package io.clusterboost.readers;

import io.clusterboost.test.TestDatabase;
import org.junit.jupiter.api.Tag;

@Tag("mysql")
class MySqlReadIT extends MySqlFamilyReadSuite {

    @Override
    TestDatabase start() {
        return TestDatabase.mysql();
    }
}
