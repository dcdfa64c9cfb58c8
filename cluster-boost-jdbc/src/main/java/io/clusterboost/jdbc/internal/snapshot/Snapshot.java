package io.clusterboost.jdbc.internal.snapshot;

import io.clusterboost.jdbc.internal.dialect.Undo;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.function.Consumer;
import javax.sql.DataSource;

/**
 * One point in time of a database, as one node holds it. A query under it gives the rows of that time, or throws a
 * {@link SnapshotLostException}. Thread-safe.
 */
public interface Snapshot extends AutoCloseable {

    String name();

    /** Whether any session of any node can read it. Otherwise one session does, for one query at a time. */
    boolean isShared();

    /** A connection for one query, which is given back by what is handed over to be undone. */
    Connection connect(DataSource dataSource, boolean streamed, Consumer<Undo> undo) throws SQLException;

    /** Call when the query has run, and before its rows are used. */
    void confirm(Connection connection) throws SQLException;

    /** Throws if a query's failure means that the snapshot is lost. */
    void throwIfLostBy(SQLException failure);

    boolean isClosed();

    /** Closes it after this time, unless it is {@link #keep kept} before. */
    void closeIn(Duration time);

    void keep();

    /** Lets go on this node. Other nodes may hold it on. */
    @Override
    void close();

    /** Lets go on all nodes. */
    void end();
}
