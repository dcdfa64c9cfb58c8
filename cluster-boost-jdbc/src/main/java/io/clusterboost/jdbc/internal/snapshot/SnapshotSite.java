package io.clusterboost.jdbc.internal.snapshot;

import io.clusterboost.jdbc.internal.connections.SideConnections;
import io.clusterboost.jdbc.internal.connections.SideConnections.Lent;
import io.clusterboost.jdbc.internal.connections.SideConnections.Route;
import io.clusterboost.jdbc.internal.connections.ThreadRouting;
import io.clusterboost.jdbc.internal.dialect.Dialect;
import io.clusterboost.jdbc.internal.dialect.Snapshots;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import javax.sql.DataSource;

/**
 * The snapshots of some rows of a database. Use it within the thread's context, such as its tenant.
 *
 * @param sessions where connections come from that see the rows
 * @param pool the data source as the application has it, which {@code sessions} may wrap
 */
public record SnapshotSite(
        DataSource sessions, DataSource pool, Snapshots dialect, Snapshots.Rows rows, SideConnections side) {

    private interface Work<T> {
        T run() throws SQLException;
    }

    /** For a snapshot or a work table. With a holder's id after it, it fits into the 63 characters of a name. */
    public static String newName() {
        return "cb_snapshot_" + UUID.randomUUID().toString().replace("-", "").substring(16);
    }

    /** Why the rows have no snapshot; empty if they have. */
    public Optional<String> obstacle() {
        if (dialect instanceof Snapshots.InSession inSession) {
            return new Sql(sessions).connected("look up engines", connection -> inSession.obstacle(connection, rows));
        }
        return translated(() -> needsFirstTransaction()
                ? Optional.of("the data source sets a variable that lasts for only one transaction")
                : Optional.empty());
    }

    /** A transaction can join a snapshot only before its first statement, so one that a wrapper has begun must end. */
    private boolean needsFirstTransaction() throws SQLException {
        if (ThreadRouting.isPlain(pool)) {
            return false;
        }
        try (Connection connection = sessions.getConnection()) {
            if (connection.getAutoCommit()) {
                return false;
            }
            Sql sql = new Sql(sessions);
            String statement = rows.usersSql();
            Dialect spoken = Dialect.of(connection.getMetaData());
            Map<String, String> before = spoken.surroundings().variables(sql, connection, statement);
            connection.commit();
            boolean ended = !before.equals(spoken.surroundings().variables(sql, connection, statement));
            connection.rollback();
            return ended;
        }
    }

    /** Takes a new snapshot. Empty if this node holds as many as it has connections for. */
    public Optional<Snapshot> take() {
        return translated(() -> {
            Route route = side.toDatabaseOf(pool);
            Optional<Lent> kept =
                    (dialect instanceof Snapshots.Shared ? route : side.toSessionsOf(sessions, pool)).keep();
            if (kept.isEmpty()) {
                return Optional.empty();
            }
            try {
                return Optional.of(
                        dialect instanceof Snapshots.Shared shared
                                ? SharedSnapshot.take(newName(), shared, rows, route, kept.get())
                                : new SessionSnapshot(
                                        newName(), (Snapshots.InSession) dialect, rows, route, kept.get()));
            } catch (SQLException | RuntimeException failure) {
                kept.get().discard();
                throw failure;
            }
        });
    }

    /** Joins a snapshot that another node holds. Empty if none does, or the database cannot share it. */
    public Optional<Snapshot> find(String name) {
        return dialect instanceof Snapshots.Shared shared
                ? translated(() -> SharedSnapshot.find(name, shared, rows, side.toDatabaseOf(pool)))
                : Optional.empty();
    }

    /** Ends what a lost node has left of a snapshot. */
    public void end(String name) {
        Watch.quietly(() -> {
            try (Lent other = side.toDatabaseOf(pool).borrow()) {
                dialect.end(other.connection(), name);
            }
        });
    }

    /**
     * Stores a query's rows in a new table. If that gets in another session's way, it ends with a transient error.
     *
     * @param order the columns to page by; empty for the rows' numbers
     */
    public void copy(String table, Snapshots.Query query, String order) {
        translated(() -> {
            Route route = side.toDatabaseOf(pool);
            Watch watch = new Watch(() -> {
                try (Lent other = route.borrow()) {
                    dialect.endIfInTheWay(other.connection(), table, rows);
                }
            });
            try (Lent session = side.toSessionsOf(sessions, pool).borrow()) {
                try (watch) {
                    watch.start();
                    dialect.copy(session.connection(), table, query, rows);
                }
                for (String statement : dialect.indexing(table, order)) {
                    Snapshots.execute(session.connection(), statement);
                }
                session.connection().commit();
            }
            return table;
        });
    }

    private static <T> T translated(Work<T> work) {
        try {
            return work.run();
        } catch (SQLException failure) {
            throw SqlErrors.translate("Taking a snapshot", null, failure);
        }
    }
}
