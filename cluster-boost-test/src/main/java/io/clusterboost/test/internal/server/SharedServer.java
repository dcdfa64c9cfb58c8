package io.clusterboost.test.internal.server;

import io.clusterboost.test.DatabaseServer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The servers that all tests of a JVM share: started on first use, stopped at exit. */
public final class SharedServer {

    public static final SharedServer POSTGRES = new SharedServer(DatabaseServer::postgres);
    public static final SharedServer MARIADB = new SharedServer(DatabaseServer::mariadb);
    public static final SharedServer MYSQL = new SharedServer(DatabaseServer::mysql);

    private final Supplier<DatabaseServer.Builder> builder;
    private @Nullable DatabaseServer server;

    private SharedServer(Supplier<DatabaseServer.Builder> builder) {
        this.builder = builder;
    }

    public synchronized DatabaseServer get() {
        if (server == null) {
            server = builder.get().start();
            Runtime.getRuntime().addShutdownHook(new Thread(server::close, "stop-test-database"));
        }
        return server;
    }
}
