package io.clusterboost.test;

import static io.clusterboost.test.Queries.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.test.internal.server.PostgresEngine;
import java.sql.SQLException;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class DatabaseServerIT {

    @Test
    void postgresFromTheClassPathKeepsItsDataOverARestart() throws SQLException {
        keepsItsDataOverARestart(new DatabaseServer.Builder(new PostgresEngine(Optional.empty())));
    }

    @Test
    void h2KeepsItsDataOverARestart() throws SQLException {
        keepsItsDataOverARestart(DatabaseServer.h2());
    }

    @Test
    @Tag("servers")
    void mariadbKeepsItsDataOverARestart() throws SQLException {
        keepsItsDataOverARestart(DatabaseServer.mariadb());
    }

    private static void keepsItsDataOverARestart(DatabaseServer.Builder builder) throws SQLException {
        try (DatabaseServer server = builder.start();
                TestDatabase database = server.createDatabase()) {
            database.execute("create table t (n int)", "insert into t values (7)");
            server.stop();
            assertThat(database.isReachable()).isFalse();
            server.start();
            assertThat(value(database, "select n from t")).isEqualTo("7");
        }
    }

    @Test
    void aDurableServerTakesSettingsAndRecoversFromACrash() throws SQLException {
        try (DatabaseServer server = DatabaseServer.postgres()
                        .durable()
                        .setting("work_mem", "7MB")
                        .start();
                TestDatabase database = server.createDatabase()) {
            server.crash();
            server.start();
            assertThat(server.log()).contains("automatic recovery");
            assertThat(value(database, "show fsync")).isEqualTo("on");
            assertThat(value(database, "show work_mem")).isEqualTo("7MB");
        }
    }

    @Test
    void aServerThatCannotStartSaysWhy() {
        assertThatThrownBy(() -> DatabaseServer.postgres()
                        .setting("no_such_setting", "1")
                        .start())
                .hasMessageContaining("no_such_setting");
    }

    @Test
    @Tag("servers")
    void pgBouncerSharesOneSessionBetweenClientsOfAnyUser() throws SQLException {
        try (DatabaseServer server = DatabaseServer.postgres().start();
                PgBouncer bouncer = PgBouncer.inFrontOf(server);
                TestDatabase database = server.createDatabase()) {
            TestDatabase routed = bouncer.route(database.createUser());
            assertThat(value(routed, "select pg_backend_pid()")).isEqualTo(value(routed, "select pg_backend_pid()"));
        }
    }
}
