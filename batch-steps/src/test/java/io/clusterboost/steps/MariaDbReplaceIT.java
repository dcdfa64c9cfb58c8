package io.clusterboost.steps;

import io.clusterboost.test.TestDatabase;
import org.junit.jupiter.api.Tag;

@Tag("servers")
class MariaDbReplaceIT extends MySqlFamilyReplace {

    @Override
    TestDatabase database() {
        return TestDatabase.mariadb();
    }
}
