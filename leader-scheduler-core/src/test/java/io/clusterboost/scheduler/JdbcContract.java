package io.clusterboost.scheduler;

import io.clusterboost.jdbc.Sql;
import io.clusterboost.test.DatabaseServer;
import io.clusterboost.test.TestDatabase;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

abstract class JdbcContract extends ElectionContract {

    DatabaseServer server;
    TestDatabase database;

    abstract DatabaseServer.Builder server();

    @BeforeAll
    void startServer() {
        server = server().start();
        database = server.createDatabase();
    }

    @AfterAll
    void stopServer() {
        server.close();
    }

    @Override
    AbstractLeaderElection newElection(int port) {
        JdbcLeaderElection election = new JdbcLeaderElection(connections(database.through(port)));
        election.setLease(LEASE);
        return election;
    }

    static DataSource connections(TestDatabase database) {
        return new DriverManagerDataSource(database.url(), database.username(), database.password());
    }

    @Override
    int port() {
        return server.port();
    }

    @Override
    void stopStore() {
        server.stop();
    }

    @Override
    void startStore() {
        server.start();
    }

    @Override
    void wipeStore() {
        new Sql(connections(database)).update("drop table cb_leader, cb_leader_node, cb_leader_task");
    }
}
