package io.clusterboost.writers;

import io.clusterboost.test.DatabaseServer;
import io.clusterboost.test.PgBouncer;
import io.clusterboost.test.TestDatabase;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;

@Tag("servers")
class PgBouncerWriterTest extends WriterSuite {

    private DatabaseServer server;
    private PgBouncer bouncer;

    @Override
    TestDatabase open() {
        server = DatabaseServer.postgres().start();
        bouncer = PgBouncer.inFrontOf(server);
        return bouncer.route(server.createDatabase());
    }

    @Override
    String stored() {
        return " stored";
    }

    @AfterAll
    void stop() {
        bouncer.close();
        server.close();
    }
}
