package io.clusterboost.scheduler;

import io.clusterboost.test.DatabaseServer;
import io.clusterboost.test.PgBouncer;
import java.net.URI;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;

@Tag("servers")
class PgBouncerElectionIT extends JdbcContract {

    private PgBouncer bouncer;

    @Override
    DatabaseServer.Builder server() {
        return DatabaseServer.postgres();
    }

    @BeforeAll
    void startBouncer() {
        bouncer = PgBouncer.inFrontOf(server);
        database = bouncer.route(database);
    }

    @AfterAll
    void stopBouncer() {
        bouncer.close();
    }

    @Override
    int port() {
        return URI.create(database.url().substring("jdbc:".length())).getPort();
    }
}
