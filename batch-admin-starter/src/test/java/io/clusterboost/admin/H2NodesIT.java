package io.clusterboost.admin;

import io.clusterboost.test.TestDatabase;

class H2NodesIT extends TwoNodesContract {

    H2NodesIT() {
        super(TestDatabase.h2());
    }
}
