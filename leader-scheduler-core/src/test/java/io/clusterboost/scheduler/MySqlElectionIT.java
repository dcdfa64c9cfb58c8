package io.clusterboost.scheduler;

import io.clusterboost.test.DatabaseServer;
import org.junit.jupiter.api.Tag;

@Tag("mysql")
class MySqlElectionIT extends JdbcContract {

    @Override
    DatabaseServer.Builder server() {
        return DatabaseServer.mysql();
    }
}
