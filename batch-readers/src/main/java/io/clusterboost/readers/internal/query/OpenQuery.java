package io.clusterboost.readers.internal.query;

import io.clusterboost.jdbc.internal.dialect.Dialect;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.jdbc.internal.dialect.Undo;
import io.clusterboost.jdbc.internal.snapshot.Snapshot;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.ArgumentPreparedStatementSetter;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** A running query with all that it borrowed. Closing it returns the connection as it was found. */
public final class OpenQuery implements AutoCloseable {

    /** How the rows come. */
    public enum Flow {
        /** In one piece, within the thread's transaction if there is one. */
        WHOLE,
        /** In pieces of the fetch size, within the thread's transaction if there is one. */
        PIECES,
        /** In pieces, on a connection of its own that outlasts the thread's transactions. */
        STREAM
    }

    /** Asking for binary costs a round trip, which fewer rows do not repay. */
    private static final int WORTH_BINARY = 1000;

    private final Deque<Undo> undo = new ArrayDeque<>();
    private final Clause query;
    private final boolean mayDisconnect;
    private final @Nullable Snapshot snapshot;
    private final PreparedStatement statement;
    private final ResultSet rows;
    private boolean resizable = true;

    public OpenQuery(Selection selection, Clause query, Flow flow, int fetchSize, long maxRows, boolean exactInBinary) {
        Dialect dialect = selection.dialect();
        boolean asText = dialect.reads().switchesToBinary() && !exactInBinary;
        this.query = query;
        this.mayDisconnect = flow == Flow.STREAM && !selection.hasOneSession();
        this.snapshot = selection.snapshot();
        try {
            Connection connection = snapshot != null
                    ? snapshot.connect(selection.dataSource(), flow == Flow.STREAM, undo::push)
                    : connect(selection.dataSource(), flow != Flow.STREAM);
            undo.push(dialect.reads().sortInFull(connection, selection.key().textLengths()));
            if (flow != Flow.WHOLE) {
                dialect.reads().allowPieces(connection, flow == Flow.STREAM, undo::push);
            }
            this.statement = prepare(connection, asText ? BinaryTransfer.AS_TEXT : "");
            resizable = dialect.reads().takesFetchSize(connection);
            statement.setFetchSize(resizable ? fetchSize : Integer.MIN_VALUE);
            if (maxRows < Integer.MAX_VALUE) {
                statement.setMaxRows((int) maxRows);
            }
            if (asText || flow == Flow.STREAM || fetchSize >= WORTH_BINARY) {
                BinaryTransfer.choose(statement, !asText);
            }
            this.rows = statement.executeQuery();
            undo.push(rows::close);
            if (snapshot != null) {
                snapshot.confirm(connection);
            }
        } catch (SQLException | RuntimeException failure) {
            release(failure);
            throw failure instanceof RuntimeException unchecked ? unchecked : translate((SQLException) failure);
        }
    }

    static <V> Optional<V> first(Selection selection, Clause query, Sql.Row<V> row) {
        boolean exact = selection.key().parts().stream().map(Key.Part::column).allMatch(BinaryTransfer::isExactFor);
        try (OpenQuery open = new OpenQuery(selection, query, Flow.WHOLE, 1, 1, exact)) {
            try {
                return open.rows.next() ? Optional.of(row.read(open.rows)) : Optional.empty();
            } catch (SQLException failure) {
                throw open.translate(failure);
            }
        }
    }

    /** Describes a query without running it. */
    static List<ResultColumn> columnsOf(DataSource dataSource, Dialect dialect, Clause query) {
        Connection connection = DataSourceUtils.getConnection(dataSource);
        try (PreparedStatement statement = connection.prepareStatement(query.text())) {
            bind(statement, query);
            ResultSetMetaData described = statement.getMetaData();
            if (described == null) {
                throw new SQLException("The statement gives no rows", "42000");
            }
            return ResultColumn.allOf(dialect, described);
        } catch (SQLException failure) {
            throw translate(query, failure);
        } finally {
            DataSourceUtils.releaseConnection(connection, dataSource);
        }
    }

    public ResultSet rows() {
        return rows;
    }

    public void fetchSize(int size) throws SQLException {
        if (resizable) {
            rows.setFetchSize(size);
        }
    }

    public DataAccessException translate(SQLException failure) {
        if (snapshot != null) {
            snapshot.throwIfLostBy(failure);
        }
        return translate(query, failure);
    }

    @Override
    public void close() {
        SQLException failure = release(null);
        if (failure != null) {
            throw translate(failure);
        }
    }

    /** Closes before the last row. */
    public void abandon(Dialect dialect) {
        undo.push(() -> dialect.reads().cutShort(statement, rows, mayDisconnect));
        SQLException interruption = release(null);
        if (interruption != null) {
            LogFactory.getLog(OpenQuery.class).debug("An abandoned query ended with " + interruption);
        }
    }

    private Connection connect(DataSource dataSource, boolean join) throws SQLException {
        if (join && TransactionSynchronizationManager.hasResource(dataSource)) {
            Connection joined = DataSourceUtils.getConnection(dataSource);
            undo.push(() -> DataSourceUtils.releaseConnection(joined, dataSource));
            return joined;
        }
        Connection own = dataSource.getConnection();
        undo.push(own::close);
        return own;
    }

    private PreparedStatement prepare(Connection connection, String remark) throws SQLException {
        PreparedStatement prepared = connection.prepareStatement(query.text() + remark);
        undo.push(prepared::close);
        bind(prepared, query);
        return prepared;
    }

    /** Undoes everything, whatever fails, and gives the first failure. */
    private @Nullable SQLException release(@Nullable Exception cause) {
        SQLException first = null;
        while (!undo.isEmpty()) {
            try {
                undo.pop().close();
            } catch (SQLException failure) {
                first = first == null ? failure : first;
            }
        }
        if (cause != null && first != null && !first.equals(cause)) {
            cause.addSuppressed(first);
        }
        return first;
    }

    private static void bind(PreparedStatement statement, Clause query) throws SQLException {
        new ArgumentPreparedStatementSetter(query.values().toArray()).setValues(statement);
    }

    private static DataAccessException translate(Clause query, SQLException failure) {
        return SqlErrors.translate("Reading", query.text(), failure);
    }
}
