package io.clusterboost.scheduler;

import io.clusterboost.test.DatabaseServer;

class H2ElectionIT extends JdbcContract {

    @Override
    DatabaseServer.Builder server() {
        return DatabaseServer.h2();
    }
}
