package io.clusterboost.steps;

import io.clusterboost.test.TestDatabase;
import org.junit.jupiter.api.Tag;

@Tag("mysql")
class MySqlReplaceIT extends MySqlFamilyReplace {

    @Override
    TestDatabase database() {
        return TestDatabase.mysql();
    }
}
