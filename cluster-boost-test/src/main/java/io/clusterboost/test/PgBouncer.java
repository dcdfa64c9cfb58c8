package io.clusterboost.test;

import io.clusterboost.test.internal.process.Daemon;
import io.clusterboost.test.internal.process.Ports;
import io.clusterboost.test.internal.process.Programs;
import io.clusterboost.test.internal.process.Signal;
import io.clusterboost.test.internal.process.Workspace;
import java.util.List;

/** The machine's PgBouncer in transaction mode, in front of every database and user of a PostgreSQL server. */
public final class PgBouncer implements AutoCloseable {

    private static final String CONFIGURATION = """
            [databases]
            * = host=%s port=%d auth_user=%s

            [pgbouncer]
            listen_addr = %s
            listen_port = %d
            unix_socket_dir =
            auth_type = md5
            auth_file = users.txt
            pool_mode = transaction
            max_client_conn = 500
            ignore_startup_parameters = extra_float_digits
            ; By default it stays away from a restarted server for 15 seconds.
            server_login_retry = 1
            """;

    private final Workspace workspace = new Workspace("pgbouncer");
    private final int port = Ports.free(Ports.LOOPBACK);

    private PgBouncer(DatabaseServer server) {
        TestDatabase admin = server.admin();
        try {
            workspace.write("users.txt", "\"" + admin.username() + "\" \"" + admin.password() + "\"\n");
            workspace.write(
                    "pgbouncer.ini",
                    CONFIGURATION.formatted(server.address(), server.port(), admin.username(), Ports.LOOPBACK, port));
            Programs.handOver(workspace);
            new Daemon(
                            workspace,
                            Programs.unprivileged(Programs.require("pgbouncer"), List.of("pgbouncer.ini")),
                            Signal.KILL)
                    .start(admin.through(port)::isReachable);
        } catch (RuntimeException e) {
            workspace.close();
            throw e;
        }
    }

    public static PgBouncer inFrontOf(DatabaseServer server) {
        return new PgBouncer(server);
    }

    public int port() {
        return port;
    }

    /** The database through PgBouncer, with the driver's named statements off, as transaction mode needs. */
    public TestDatabase route(TestDatabase database) {
        return database.through(port, "?prepareThreshold=0");
    }

    @Override
    public void close() {
        workspace.close();
    }
}
