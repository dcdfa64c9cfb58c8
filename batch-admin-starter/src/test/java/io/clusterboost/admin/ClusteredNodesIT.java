package io.clusterboost.admin;

import io.clusterboost.test.TestDatabase;

class ClusteredNodesIT extends TwoNodesContract {

    ClusteredNodesIT() {
        super(TestDatabase.postgres(), "cluster.enabled=true", "cluster.name=admin-nodes");
    }
}
