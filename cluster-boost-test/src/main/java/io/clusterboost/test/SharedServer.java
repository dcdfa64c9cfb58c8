package io.clusterboost.test;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The servers that all tests of a JVM share: started on first use, stopped at exit. */
final class SharedServer {

    static final SharedServer POSTGRES = new SharedServer(DatabaseServer::postgres);
    static final SharedServer MARIADB = new SharedServer(DatabaseServer::mariadb);
    static final SharedServer MYSQL = new SharedServer(DatabaseServer::mysql);

    private final Supplier<DatabaseServer.Builder> builder;
    private @Nullable DatabaseServer server;

    private SharedServer(Supplier<DatabaseServer.Builder> builder) {
        this.builder = builder;
    }

    synchronized DatabaseServer get() {
        if (server == null) {
            server = builder.get().start();
            Runtime.getRuntime().addShutdownHook(new Thread(server::close, "stop-test-database"));
        }
        return server;
    }
}
