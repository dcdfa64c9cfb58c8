package io.clusterboost.steps;

import io.clusterboost.test.TestDatabase;
import org.junit.jupiter.api.Tag;

@Tag("mysql")
class MySqlChangesIT extends MySqlFamilyChanges {

    @Override
    TestDatabase database() {
        return TestDatabase.mysql();
    }
}
