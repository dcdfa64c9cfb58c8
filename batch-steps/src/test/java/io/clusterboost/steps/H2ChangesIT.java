package io.clusterboost.steps;

import io.clusterboost.test.TestDatabase;

class H2ChangesIT extends ChangesContract {

    @Override
    TestDatabase database() {
        return TestDatabase.h2();
    }

    @Override
    String instantType() {
        return "timestamp with time zone";
    }

    @Override
    void letSeeTransactions(String user) {
        rig.database.execute("alter user " + user + " admin true");
    }
}
