package io.clusterboost.writers;

import io.clusterboost.test.ExternalDatabase;
import io.clusterboost.test.TestDatabase;

/** The suite on a server of your own. Its name keeps it out of the build: run it with {@code -Dtest}. */
class ExternalWriterCheck extends WriterSuite {

    @Override
    TestDatabase open() {
        return ExternalDatabase.fromSystemProperties();
    }

    @Override
    String identity() {
        return System.getProperty("test.identity", super.identity());
    }

    @Override
    String stored() {
        return database.url().startsWith("jdbc:postgresql:") ? " stored" : "";
    }
}
