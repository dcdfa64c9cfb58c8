package io.clusterboost.steps;

import io.clusterboost.test.TestDatabase;
import org.junit.jupiter.api.Tag;

@Tag("servers")
class MariaDbChangesIT extends ChangesContract {

    @Override
    TestDatabase database() {
        return TestDatabase.mariadb();
    }

    @Override
    String instantType() {
        return "timestamp(6)";
    }

    @Override
    String localType() {
        return "datetime";
    }

    @Override
    void letSeeTransactions(String user) {
        rig.database.execute("grant process on *.* to " + user);
    }
}
