package io.clusterboost.admin.internal.api;

import io.clusterboost.test.TestDatabase;
import org.junit.jupiter.api.Tag;

@Tag("servers")
class MariaDbNodesIT extends TwoNodesContract {

    MariaDbNodesIT() {
        super(TestDatabase.mariadb());
    }
}
