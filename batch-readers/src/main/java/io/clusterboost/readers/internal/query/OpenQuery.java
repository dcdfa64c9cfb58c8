package io.clusterboost.readers.internal.query;

import io.clusterboost.jdbc.internal.dialect.Dialect;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.ArgumentPreparedStatementSetter;
import org.springframework.jdbc.datasource.DataSourceUtils;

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

    private final ReadSession session;
    private final boolean mayDisconnect;

    private final PreparedStatement statement;
    private final ResultSet rows;
    private boolean resizable = true;

    public OpenQuery(Selection selection, Clause query, Flow flow, int fetchSize, long maxRows, boolean exactInBinary) {
        Dialect dialect = selection.dialect();
        boolean asText = dialect.reads().switchesToBinary() && !exactInBinary;
        this.session = new ReadSession(selection, query, flow);
        this.mayDisconnect = flow == Flow.STREAM && !selection.hasOneSession();

        try {
            Connection connection = session.connect();
            this.statement = session.prepare(connection, query.then(asText ? BinaryTransfer.AS_TEXT : ""));
            resizable = dialect.reads().takesFetchSize(connection);
            statement.setFetchSize(resizable ? fetchSize : Integer.MIN_VALUE);
            if (maxRows < Integer.MAX_VALUE) {
                statement.setMaxRows((int) maxRows);
            }
            if (asText || flow == Flow.STREAM || fetchSize >= WORTH_BINARY) {
                BinaryTransfer.choose(statement, !asText);
            }
            this.rows = statement.executeQuery();
            session.onRelease(rows::close);
            session.confirm(connection);
        } catch (SQLException | RuntimeException failure) {
            throw session.failed(failure);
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
            new ArgumentPreparedStatementSetter(query.values().toArray()).setValues(statement);
            ResultSetMetaData described = statement.getMetaData();
            if (described == null) {
                throw new SQLException("The statement gives no rows", "42000");
            }
            return ResultColumn.allOf(dialect, described);
        } catch (SQLException failure) {
            throw SqlErrors.translate("Reading", query.text(), failure);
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
        return session.translate(failure);
    }

    @Override
    public void close() {
        session.release();
    }

    /** Closes before the last row. */
    public void abandon(Dialect dialect) {
        session.onRelease(() -> dialect.reads().cutShort(statement, rows, mayDisconnect));
        session.abandon();
    }
}
