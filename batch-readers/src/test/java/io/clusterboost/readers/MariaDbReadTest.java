package io.clusterboost.readers;

import io.clusterboost.test.TestDatabase;
import org.junit.jupiter.api.Tag;

@Tag("servers")
class MariaDbReadTest extends MySqlFamilyReadSuite {

    @Override
    TestDatabase start() {
        return TestDatabase.mariadb();
    }
}
