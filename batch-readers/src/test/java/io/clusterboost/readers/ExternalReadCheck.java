package io.clusterboost.readers;

import io.clusterboost.test.ExternalDatabase;
import io.clusterboost.test.TestDatabase;

/** The suite on a server of your own. Its name keeps it out of the build: run it with {@code -Dtest}. */
class ExternalReadCheck extends JdbcSuite {

    @Override
    TestDatabase start() {
        return ExternalDatabase.fromSystemProperties();
    }
}
