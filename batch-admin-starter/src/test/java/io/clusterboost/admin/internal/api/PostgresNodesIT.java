package io.clusterboost.admin.internal.api;

import io.clusterboost.test.TestDatabase;

/** At the isolation level that many applications choose, where nothing but our own lock keeps restarts apart. */
class PostgresNodesIT extends TwoNodesContract {

    PostgresNodesIT() {
        super(TestDatabase.postgres(), "spring.batch.jdbc.isolation-level-for-create=read-committed");
    }
}
