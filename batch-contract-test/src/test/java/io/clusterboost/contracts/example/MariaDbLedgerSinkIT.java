package io.clusterboost.contracts.example;

import io.clusterboost.test.TestDatabase;
import org.junit.jupiter.api.Tag;

@Tag("servers")
class MariaDbLedgerSinkIT extends LedgerSinkIT {

    @Override
    protected TestDatabase newDatabase() {
        return TestDatabase.mariadb();
    }
}
