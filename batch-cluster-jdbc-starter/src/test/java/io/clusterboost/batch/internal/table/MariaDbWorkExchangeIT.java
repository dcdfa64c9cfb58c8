package io.clusterboost.batch.internal.table;

import io.clusterboost.test.TestDatabase;
import org.junit.jupiter.api.Tag;

@Tag("servers")
class MariaDbWorkExchangeIT extends WorkExchangeIT {

    @Override
    TestDatabase newDatabase() {
        return TestDatabase.mariadb();
    }
}
