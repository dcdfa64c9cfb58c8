package io.clusterboost.batch;

/** The same jobs, with work handed out through the database. */
class DatabaseOnlyJobIT extends ClusteredJobIT {

    @Override
    TestCluster newCluster() {
        return new TestCluster(TestCluster.WITHOUT_IGNITE);
    }
}
