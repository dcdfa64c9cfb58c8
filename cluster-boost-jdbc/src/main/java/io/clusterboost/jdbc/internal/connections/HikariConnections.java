package io.clusterboost.jdbc.internal.connections;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.util.Credentials;
import com.zaxxer.hikari.util.DriverDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import javax.sql.DataSource;
import org.springframework.jdbc.support.JdbcUtils;
import org.springframework.util.ClassUtils;

/** Opens a connection as a HikariCP pool would, but outside it. */
final class HikariConnections {

    private static final String H2_TIMEOUT = "NETWORK_TIMEOUT";

    /** HikariCP 6, which Spring Boot 3.5 brings, has none. */
    private static final boolean HAS_PROVIDERS = ClassUtils.hasMethod(HikariDataSource.class, "getCredentialsProvider");

    private HikariConnections() {}

    /** Empty unless the data source leads to a pool that a connection can be opened beside. */
    static Optional<DataSource> poolBehind(DataSource origin) throws SQLException {
        if (!origin.isWrapperFor(HikariDataSource.class)) {
            return Optional.empty();
        }
        HikariDataSource pool = origin.unwrap(HikariDataSource.class);
        return pool.getJdbcUrl() == null ? Optional.empty() : Optional.of(pool);
    }

    static Connection openBeside(DataSource origin, Duration timeout) throws SQLException {
        if (!(poolBehind(origin).orElse(null) instanceof HikariDataSource pool)) {
            return origin.getConnection();
        }
        Credentials credentials = HAS_PROVIDERS && pool.getCredentialsProvider() != null
                ? pool.getCredentialsProvider().getCredentials()
                : pool.getCredentials();
        Connection connection = new DriverDataSource(
                        pool.getJdbcUrl(),
                        pool.getDriverClassName(),
                        propertiesOf(pool, timeout),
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

    /** H2 ignores {@link Connection#setNetworkTimeout}, and refuses a setting that the URL has too. */
    private static Properties propertiesOf(HikariDataSource pool, Duration timeout) {
        Properties properties = new Properties();
        properties.putAll(pool.getDataSourceProperties());
        String url = pool.getJdbcUrl().toUpperCase(Locale.ROOT);
        if (url.startsWith("JDBC:H2:") && !url.contains(H2_TIMEOUT)) {
            properties.putIfAbsent(H2_TIMEOUT, Long.toString(timeout.toMillis()));
        }
        return properties;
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
