package io.clusterboost.jdbc.internal.snapshot;

import io.clusterboost.jdbc.internal.connections.SideConnections.Lent;
import io.clusterboost.jdbc.internal.connections.SideConnections.Route;
import io.clusterboost.jdbc.internal.dialect.Snapshots;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.jdbc.internal.dialect.Undo;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A snapshot that lives in one session, in which the workers of this node take turns to read their pages. */
final class SessionSnapshot implements Snapshot {

    private final String name;
    private final Snapshots.InSession dialect;
    private final Snapshots.Rows rows;
    private final Route route;
    private final Lent session;
    private final Snapshots.InSession.Held held;
    private final ReentrantLock turn = new ReentrantLock(true);
    private final Watch watch = new Watch(this::lookAfter);
    private final AtomicReference<@Nullable String> lostBecause = new AtomicReference<>();
    private final AtomicBoolean closed = new AtomicBoolean();

    /** @param route for the second connection, on which it looks whether the session is in anybody's way */
    SessionSnapshot(String name, Snapshots.InSession dialect, Snapshots.Rows rows, Route route, Lent session)
            throws SQLException {
        this.name = name;
        this.dialect = dialect;
        this.rows = rows;
        this.route = route;
        this.session = session;
        this.held = dialect.begin(session.connection(), name, rows);
        watch.start();
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean isShared() {
        return false;
    }

    @Override
    public Connection connect(DataSource dataSource, boolean streamed, Consumer<Undo> undo) throws SQLException {
        try {
            turn.lockInterruptibly();
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
            throw new SQLTransientException("Interrupted while waiting to read", interruption);
        }
        undo.accept(turn::unlock);
        if (lostBecause.get() != null || !held.stands()) {
            throw lost(SnapshotLostException.SESSION_ENDED);
        }
        if (streamed) {
            undo.accept(held.allowSilence());
        }
        return session.connection();
    }

    @Override
    public void confirm(Connection connection) throws SQLException {
        if (!held.sawSameTables()) {
            throw lost("a table has been altered");
        }
    }

    /** After a transient error the transaction may have been rolled back. */
    @Override
    public void throwIfLostBy(SQLException failure) {
        if (lostBecause.get() != null || SqlErrors.isTransient(failure) || held.isEndedBy(failure)) {
            throw lost("its session has failed (" + SqlErrors.firstLineOf(failure) + ")");
        }
    }

    /** The first reason stands. */
    private SnapshotLostException lost(String reason) {
        lostBecause.compareAndSet(null, reason);
        return new SnapshotLostException(String.valueOf(lostBecause.get()));
    }

    private void lookAfter() throws SQLException {
        if (turn.tryLock()) {
            try {
                if (lostBecause.get() == null && !held.stands()) {
                    lostBecause.compareAndSet(null, SnapshotLostException.SESSION_ENDED);
                }
            } finally {
                turn.unlock();
            }
        }
        try (Lent other = route.borrow()) {
            if (dialect.endIfInTheWay(other.connection(), name, rows)) {
                lostBecause.set(SnapshotLostException.IN_THE_WAY);
            }
        }
    }

    @Override
    public boolean isClosed() {
        return closed.get();
    }

    /** Its manager outlasts all other users, and ends it. */
    @Override
    public void closeIn(Duration time) {}

    @Override
    public void keep() {}

    @Override
    public void close() {
        if (closed.getAndSet(true)) {
            return;
        }
        watch.close();
        lostBecause.compareAndSet(null, SnapshotLostException.SESSION_ENDED);
        if (!turn.tryLock()) {
            session.discard();
            return;
        }
        try {
            held.close();
            session.close();
        } catch (SQLException broken) {
            session.discard();
        } finally {
            turn.unlock();
        }
    }

    @Override
    public void end() {
        close();
    }
}
