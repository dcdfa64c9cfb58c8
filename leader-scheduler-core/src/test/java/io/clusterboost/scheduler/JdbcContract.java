package io.clusterboost.scheduler;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.test.DatabaseServer;
import io.clusterboost.test.TestDatabase;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.springframework.jdbc.datasource.DelegatingDataSource;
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

    interface Interceptor {
        String onStatement(String statement) throws SQLException;
    }

    static DataSource intercepting(DataSource target, Interceptor interceptor) {
        return new DelegatingDataSource(target) {
            @Override
            public Connection getConnection() throws SQLException {
                Connection real = super.getConnection();
                return (Connection) Proxy.newProxyInstance(
                        getClass().getClassLoader(), new Class<?>[] {Connection.class}, (proxy, method, arguments) -> {
                            if (method.getName().equals("prepareStatement")) {
                                arguments[0] = interceptor.onStatement((String) arguments[0]);
                            }
                            try {
                                return method.invoke(real, arguments);
                            } catch (InvocationTargetException thrown) {
                                throw thrown.getTargetException();
                            }
                        });
            }
        };
    }
}
