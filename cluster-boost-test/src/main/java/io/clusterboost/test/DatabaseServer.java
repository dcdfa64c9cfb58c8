package io.clusterboost.test;

import io.clusterboost.test.internal.process.Daemon;
import io.clusterboost.test.internal.process.Ports;
import io.clusterboost.test.internal.process.RandomNames;
import io.clusterboost.test.internal.process.Workspace;
import io.clusterboost.test.internal.server.Engine;
import io.clusterboost.test.internal.server.H2Engine;
import io.clusterboost.test.internal.server.MariaDbEngine;
import io.clusterboost.test.internal.server.MySqlEngine;
import io.clusterboost.test.internal.server.PostgresBinaries;
import io.clusterboost.test.internal.server.PostgresEngine;
import io.clusterboost.test.internal.server.ServerSettings;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A throwaway database server that one test owns, and so may stop and restart. Its process and files go when it is
 * closed or the JVM ends. The JDBC driver is the caller's to bring. Thread-safe.
 */
public final class DatabaseServer implements AutoCloseable {

    private final Engine engine;
    private final ServerSettings settings;
    private final Workspace workspace = new Workspace("database");
    private final Daemon daemon;
    private final TestDatabase admin;

    private DatabaseServer(Engine engine, ServerSettings settings) {
        this.engine = engine;
        this.settings = settings;
        this.admin = database(engine.adminDatabase());
        try {
            daemon = new Daemon(workspace, engine.install(workspace, settings), engine.crashSignal());
            daemon.start(admin::isReachable);
        } catch (RuntimeException e) {
            workspace.close();
            throw e;
        }
    }

    /** PostgreSQL from the folder in {@code -Dtest.postgres}, else the machine's installation, else the class path. */
    public static Builder postgres() {
        return new Builder(new PostgresEngine(PostgresBinaries.installed()));
    }

    /** MariaDB, which must be installed. */
    public static Builder mariadb() {
        return new Builder(new MariaDbEngine());
    }

    /** MySQL, from the folder in {@code -Dtest.mysql}. Its URLs are for Connector/J. */
    public static Builder mysql() {
        return new Builder(MySqlEngine.chosen());
    }

    /** H2's TCP server, which other processes can reach. */
    public static Builder h2() {
        return new Builder(new H2Engine());
    }

    /** A new empty database, reached as the server's administrator. Closing it drops it. */
    public TestDatabase createDatabase() {
        String name = RandomNames.random("db");
        engine.createDatabase(admin, workspace, name);
        return database(name).onClose(database -> {
            if (daemon.isRunning()) {
                engine.dropDatabase(admin, database);
            }
        });
    }

    private TestDatabase database(String name) {
        return new TestDatabase(
                engine, name, engine.url(address(), port(), name), settings.username(), settings.password());
    }

    public String address() {
        return settings.address();
    }

    public int port() {
        return settings.port();
    }

    /** Ends all sessions and shuts down in good order. */
    public void stop() {
        daemon.stop(engine.stopSignal());
    }

    /** Ends the server at once, so that its next start has to recover. */
    public void crash() {
        daemon.stop(engine.crashSignal());
    }

    /** Starts a stopped server on the same data and port, and returns once it takes connections. */
    public void start() {
        daemon.start(admin::isReachable);
    }

    public void restart() {
        stop();
        start();
    }

    /** All that the server has logged. */
    public String log() {
        return daemon.log();
    }

    TestDatabase admin() {
        return admin;
    }

    @Override
    public void close() {
        crash();
        workspace.close();
    }

    /** By default a server listens on a free port of 127.0.0.1, and does not wait for the disk. */
    public static final class Builder {

        private final Engine engine;
        private final Map<String, String> settings = new LinkedHashMap<>();
        private String address = Ports.LOOPBACK;
        private boolean durable;

        Builder(Engine engine) {
            this.engine = engine;
        }

        /** Keeps the product's own durability, as a benchmark must. */
        public Builder durable() {
            durable = true;
            return this;
        }

        /** A setting of the server, such as {@code shared_buffers}; for H2, a system property. */
        public Builder setting(String name, String value) {
            settings.put(name, value);
            return this;
        }

        /** The local address to listen on. */
        public Builder address(String address) {
            this.address = address;
            return this;
        }

        public DatabaseServer start() {
            return new DatabaseServer(
                    engine,
                    new ServerSettings(
                            address,
                            Ports.free(address),
                            "tester",
                            RandomNames.random("pw"),
                            durable,
                            Map.copyOf(settings)));
        }
    }
}
