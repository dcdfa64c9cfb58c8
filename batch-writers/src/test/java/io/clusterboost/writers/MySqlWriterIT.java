package io.clusterboost.writers;

import io.clusterboost.test.TestDatabase;
import org.junit.jupiter.api.Tag;

@Tag("mysql")
class MySqlWriterIT extends MySqlFamilyWriterSuite {

    @Override
    TestDatabase open() {
        return TestDatabase.mysql();
    }
}
