package io.clusterboost.readers.internal.query;

import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.jdbc.internal.dialect.Undo;
import io.clusterboost.jdbc.internal.snapshot.Snapshot;
import io.clusterboost.readers.internal.query.OpenQuery.Flow;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import javax.sql.DataSource;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.ArgumentPreparedStatementSetter;
import org.springframework.jdbc.datasource.ConnectionProxy;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** All that one query borrows. Releasing it returns the connection as it was found. */
public final class ReadSession {

    private final Deque<Undo> undo = new ArrayDeque<>();
    private final Selection selection;
    private final Clause query;
    private final Flow flow;
    private boolean exclusive = true;

    public ReadSession(Selection selection, Clause query, Flow flow) {
        this.selection = selection;
        this.query = query;
        this.flow = flow;
    }

    /** Whether nobody else uses the connection or its transaction. Call after {@link #connect}. */
    public boolean isExclusive() {
        return exclusive;
    }

    public Connection connect() throws SQLException {
        Connection connection = borrow(selection.dataSource());
        undo.push(selection
                .dialect()
                .reads()
                .sortInFull(connection, selection.key().textLengths()));
        if (flow != Flow.WHOLE) {
            selection.dialect().reads().allowPieces(connection, flow == Flow.STREAM, undo::push);
        }
        return connection;
    }

    private Connection borrow(DataSource dataSource) throws SQLException {
        Snapshot snapshot = selection.snapshot();
        if (snapshot != null) {
            return snapshot.connect(dataSource, flow == Flow.STREAM, undo::push);
        }
        if (flow != Flow.STREAM && TransactionSynchronizationManager.hasResource(dataSource)) {
            exclusive = false;
            Connection joined = DataSourceUtils.getConnection(dataSource);
            undo.push(() -> DataSourceUtils.releaseConnection(joined, dataSource));
            return joined;
        }
        Connection own = dataSource.getConnection();
        undo.push(own::close);
        // Spring's proxies and a JTA pool may hand out a connection that is in use.
        exclusive = !(own instanceof ConnectionProxy)
                && (own.getAutoCommit() || !TransactionSynchronizationManager.isActualTransactionActive());
        return own;
    }

    public PreparedStatement prepare(Connection connection, Clause statement) throws SQLException {
        PreparedStatement prepared = connection.prepareStatement(statement.text());
        undo.push(prepared::close);
        new ArgumentPreparedStatementSetter(statement.values().toArray()).setValues(prepared);
        return prepared;
    }

    /** Call when a statement has locked the query's tables, and before any row is used. */
    public void confirm(Connection connection) throws SQLException {
        Snapshot snapshot = selection.snapshot();
        if (snapshot != null) {
            snapshot.confirm(connection);
        }
    }

    /** The last that is handed over is undone first. */
    public void onRelease(Undo step) {
        undo.push(step);
    }

    public DataAccessException translate(SQLException failure) {
        Snapshot snapshot = selection.snapshot();
        if (snapshot != null) {
            snapshot.throwIfLostBy(failure);
        }
        return SqlErrors.translate("Reading", query.text(), failure);
    }

    /** Releases all after the query failed to start, and gives what to throw. */
    public RuntimeException failed(Exception cause) {
        SQLException alsoReleasing = undoAll();
        if (alsoReleasing != null && !alsoReleasing.equals(cause)) {
            cause.addSuppressed(alsoReleasing);
        }
        return cause instanceof RuntimeException unchecked ? unchecked : translate((SQLException) cause);
    }

    public void release() {
        SQLException failure = undoAll();
        if (failure != null) {
            throw translate(failure);
        }
    }

    /** Releases all before the query's last row. */
    public void abandon() {
        SQLException interruption = undoAll();
        if (interruption != null) {
            LogFactory.getLog(ReadSession.class).debug("An abandoned query ended with " + interruption);
        }
    }

    /** Undoes everything, whatever fails, and gives the first failure. */
    private @Nullable SQLException undoAll() {
        SQLException first = null;
        while (!undo.isEmpty()) {
            try {
                undo.pop().close();
            } catch (SQLException failure) {
                first = first == null ? failure : first;
            }
        }
        return first;
    }
}
