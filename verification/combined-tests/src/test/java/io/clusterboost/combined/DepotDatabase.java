package io.clusterboost.combined;

import io.clusterboost.test.TestDatabase;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** An empty database that always has the same name, since a step refuses to go on with a source in another database. */
final class DepotDatabase implements AutoCloseable {

    private final TestDatabase server = TestDatabase.postgres();

    final String url = server.url().replace(server.name(), "depot");
    final String username = server.username();
    final String password = server.password();
    final DataSource dataSource = new DriverManagerDataSource(url, username, password);
    final JdbcTemplate sql = new JdbcTemplate(dataSource);

    DepotDatabase() {
        server.execute("create database depot");
    }

    void execute(String... statements) {
        for (String statement : statements) {
            sql.execute(statement);
        }
    }

    @Override
    public void close() {
        try (server) {
            server.execute("drop database depot with (force)");
        }
    }
}
