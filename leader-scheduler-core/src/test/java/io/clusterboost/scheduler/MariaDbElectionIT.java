package io.clusterboost.scheduler;

import io.clusterboost.test.DatabaseServer;
import org.junit.jupiter.api.Tag;

@Tag("servers")
class MariaDbElectionIT extends JdbcContract {

    @Override
    DatabaseServer.Builder server() {
        return DatabaseServer.mariadb();
    }
}
