package io.clusterboost.admin.internal.api;

import io.clusterboost.test.TestDatabase;
import org.junit.jupiter.api.Tag;

@Tag("mysql")
class MySqlNodesIT extends TwoNodesContract {

    MySqlNodesIT() {
        super(TestDatabase.mysql());
    }
}
