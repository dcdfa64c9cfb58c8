package io.clusterboost.jdbc.internal.connections;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.test.DatabaseServer;
import io.clusterboost.test.TcpProxy;
import io.clusterboost.test.TestDatabase;
import java.net.URI;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class LeaseDataSourceIT {

    @AutoClose
    private final TestDatabase database = TestDatabase.postgres();

    @Test
    void doesNotQueueBehindAFullPoolAndKeepsItsSchema() throws SQLException {
        database.execute("create schema other");
        try (HikariDataSource pool = new HikariDataSource();
                LeaseDataSource leases = new LeaseDataSource(pool, Duration.ofSeconds(10))) {
            pool.setJdbcUrl(database.url());
            pool.setUsername(database.username());
            pool.setPassword(database.password());
            pool.setSchema("other");
            pool.setMaximumPoolSize(1);
            try (Connection only = pool.getConnection()) {
                assertThat(new Sql(leases).first("select current_schema()", row -> row.getString(1)))
                        .contains(only.getSchema());
            }
        }
    }

    @Test
    void givesUpOnADeadSocketAndComesBack() {
        givesUpAndComesBack(database);
    }

    @Test
    void doesSoOnH2TooWhoseDriverIgnoresTheNetworkTimeout() {
        try (DatabaseServer server = DatabaseServer.h2().start()) {
            givesUpAndComesBack(server.createDatabase());
        }
    }

    private static void givesUpAndComesBack(TestDatabase database) {
        URI server = URI.create(database.url().substring(database.url().indexOf("//")));
        try (TcpProxy proxy = TcpProxy.to(server.getHost(), server.getPort());
                TestDatabase proxied = database.through(proxy.port());
                LeaseDataSource leases = new LeaseDataSource(proxied.dataSource(), Duration.ofMillis(400))) {
            Sql sql = new Sql(leases);
            Callable<Boolean> ping =
                    () -> sql.first("select true", row -> row.getBoolean(1)).orElseThrow();
            await().ignoreExceptions().until(ping);

            proxy.blackhole();
            assertThatThrownBy(ping::call).as("on the open connection").matches(SqlErrors::isTransient);
            assertThatThrownBy(ping::call).as("on a new one").matches(SqlErrors::isTransient);

            proxy.repair();
            await().ignoreExceptions().until(ping);
        }
    }
}
