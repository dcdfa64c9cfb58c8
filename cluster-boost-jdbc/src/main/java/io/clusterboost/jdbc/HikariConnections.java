package io.clusterboost.jdbc;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.util.Credentials;
import com.zaxxer.hikari.util.DriverDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;
import org.springframework.jdbc.support.JdbcUtils;

/** Opens a connection as a HikariCP pool would, but outside it. */
final class HikariConnections {

    private HikariConnections() {}

    static Connection openBeside(DataSource origin) throws SQLException {
        if (!origin.isWrapperFor(HikariDataSource.class)) {
            return origin.getConnection();
        }
        HikariDataSource pool = origin.unwrap(HikariDataSource.class);
        if (pool.getJdbcUrl() == null) {
            return origin.getConnection();
        }
        Credentials credentials = pool.getCredentialsProvider() != null
                ? pool.getCredentialsProvider().getCredentials()
                : pool.getCredentials();
        Connection connection = new DriverDataSource(
                        pool.getJdbcUrl(),
                        pool.getDriverClassName(),
                        pool.getDataSourceProperties(),
                        credentials.getUsername(),
                        credentials.getPassword())
                .getConnection();
        try {
            setUp(connection, pool);
            return connection;
        } catch (SQLException failure) {
            JdbcUtils.closeConnection(connection);
            throw failure;
        }
    }

    /** These settings decide which schema an unqualified table name means. */
    private static void setUp(Connection connection, HikariDataSource pool) throws SQLException {
        if (pool.getCatalog() != null) {
            connection.setCatalog(pool.getCatalog());
        }
        if (pool.getSchema() != null) {
            connection.setSchema(pool.getSchema());
        }
        if (pool.getConnectionInitSql() != null) {
            try (Statement statement = connection.createStatement()) {
                statement.execute(pool.getConnectionInitSql());
            }
        }
    }
}
