package io.clusterboost.jdbc.internal.snapshot;

import io.clusterboost.jdbc.internal.connections.SideConnections.Lent;
import io.clusterboost.jdbc.internal.connections.SideConnections.Route;
import io.clusterboost.jdbc.internal.dialect.Snapshots;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.Undo;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;

/**
 * A snapshot that each query joins on a pooled connection. Two nodes hold it open, and when one of them goes, another
 * takes its place.
 */
final class SharedSnapshot implements Snapshot {

    private static final int HOLDERS = 2;

    /** A holder may go between being listed and being joined, but not again and again. */
    private static final int MOST_JOINS = 4;

    private final String name;
    private final Snapshots.Shared dialect;
    private final Snapshots.Rows rows;
    private final Route route;
    private final Watch watch = new Watch(this::lookAfter);

    private @Nullable Lent holder;
    private String ownId = "";

    /** The holder that was last known to be there. */
    private volatile String joinedBy = "";

    private volatile @Nullable String lostBecause;
    private volatile Instant closesAt = Instant.MAX;
    private volatile boolean closed;

    private SharedSnapshot(String name, Snapshots.Shared dialect, Snapshots.Rows rows, Route route) {
        this.name = name;
        this.dialect = dialect;
        this.rows = rows;
        this.route = route;
    }

    static SharedSnapshot take(String name, Snapshots.Shared dialect, Snapshots.Rows rows, Route route, Lent holder)
            throws SQLException {
        SharedSnapshot snapshot = new SharedSnapshot(name, dialect, rows, route);
        dialect.begin(holder.connection(), name);
        snapshot.hold(holder);
        snapshot.watch.start();
        return snapshot;
    }

    /** Empty if nobody holds it. */
    static Optional<Snapshot> find(String name, Snapshots.Shared dialect, Snapshots.Rows rows, Route route)
            throws SQLException {
        SharedSnapshot snapshot = new SharedSnapshot(name, dialect, rows, route);
        snapshot.lookAfter();
        if (snapshot.closed) {
            return Optional.empty();
        }
        snapshot.watch.start();
        return Optional.of(snapshot);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean isShared() {
        return true;
    }

    @Override
    public Connection connect(DataSource dataSource, boolean streamed, Consumer<Undo> undo) throws SQLException {
        throwIfLost();
        Connection connection = outsideTransactions(dataSource).getConnection();
        boolean autoCommit = connection.getAutoCommit();
        // The rows are good whether or not the session has outlasted their mapping.
        undo.accept(() -> Watch.quietly(() -> {
            try (connection) {
                connection.rollback();
                connection.setAutoCommit(autoCommit);
            }
        }));
        connection.setAutoCommit(false);
        for (int joins = 0; joins < MOST_JOINS; joins++) {
            connection.commit();
            if (dialect.join(connection, name, joinedBy, streamed)) {
                return connection;
            }
            connection.rollback();
            List<String> holders = dialect.holders(connection, name);
            if (holders.isEmpty()) {
                break;
            }
            joinedBy = holders.get(joins % holders.size());
        }
        throw new SnapshotLostException(SnapshotLostException.SESSION_ENDED);
    }

    private static DataSource outsideTransactions(DataSource dataSource) {
        return dataSource instanceof TransactionAwareDataSourceProxy proxy && proxy.getTargetDataSource() != null
                ? proxy.getTargetDataSource()
                : dataSource;
    }

    @Override
    public void confirm(Connection connection) throws SQLException {
        dialect.replacedTable(connection).ifPresent(table -> {
            throw new SnapshotLostException(table + " has been truncated, rewritten or replaced");
        });
    }

    /** A failed query is tried again under the same snapshot, which shows whether that is still there. */
    @Override
    public void throwIfLostBy(SQLException failure) {}

    private void throwIfLost() {
        String reason = lostBecause;
        if (reason != null) {
            throw new SnapshotLostException(reason);
        }
    }

    private synchronized void lookAfter() throws SQLException {
        if (closed) {
            return;
        }
        if (Instant.now().isAfter(closesAt)) {
            close();
            return;
        }
        List<String> holders = ask(connection -> {
            if (dialect.endIfInTheWay(connection, name, rows)) {
                lostBecause = SnapshotLostException.IN_THE_WAY;
                return List.of();
            }
            return dialect.holders(connection, name);
        });
        if (holders.isEmpty()) {
            close();
        } else if (holder == null || holders.indexOf(ownId) >= HOLDERS) {
            letGo();
            joinedBy = holders.get(0);
            // One that only waits for a manager must not save the snapshot from being ended.
            if (holders.size() < HOLDERS && closesAt.equals(Instant.MAX)) {
                stepIn();
            }
        }
    }

    private void stepIn() throws SQLException {
        Optional<Lent> kept = route.keep();
        try {
            if (kept.isPresent() && dialect.join(kept.get().connection(), name, joinedBy, true)) {
                hold(kept.get());
            }
        } finally {
            if (holder == null) {
                kept.ifPresent(Lent::close);
            }
        }
    }

    private synchronized void hold(Lent session) throws SQLException {
        ownId = dialect.hold(bounded(session), name);
        joinedBy = ownId;
        holder = session;
    }

    /** On the holder's connection if there is one, which is then not silent. */
    private <T> T ask(Sql.Work<T> question) throws SQLException {
        if (holder == null) {
            try (Lent borrowed = route.borrow()) {
                return question.on(bounded(borrowed));
            }
        }
        try {
            return question.on(holder.connection());
        } catch (SQLException failure) {
            letGo();
            throw failure;
        }
    }

    private static Connection bounded(Lent session) throws SQLException {
        session.connection().setNetworkTimeout(Runnable::run, Snapshots.SILENT_SECONDS * 1000);
        return session.connection();
    }

    private void letGo() {
        if (holder != null) {
            holder.close();
            holder = null;
        }
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    @Override
    public void closeIn(Duration time) {
        closesAt = Instant.now().plus(time);
    }

    @Override
    public void keep() {
        closesAt = Instant.MAX;
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            if (lostBecause == null) {
                lostBecause = SnapshotLostException.SESSION_ENDED;
            }
            letGo();
        }
        watch.close();
    }

    /** This node lets go first, or another could step in by its holder. */
    @Override
    public void end() {
        close();
        Watch.quietly(() -> {
            try (Lent borrowed = route.borrow()) {
                dialect.end(bounded(borrowed), name);
            }
        });
    }
}
