package io.clusterboost.writers.internal.route;

import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.mapping.internal.shape.RowMap;
import io.clusterboost.writers.internal.values.ChunkRows;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.OptionalInt;

/**
 * Inserts a few rows with one prepared statement, and leaves more to {@code COPY}, which takes two round trips and is
 * parsed each time. An insert does not tell which row it refused, so it is undone, and {@code COPY} is asked.
 */
public final class FewRowsRoute implements Route {

    public static final int MOST_ROWS = 64;

    /** The server copies an array several times, so long values are better sent by {@code COPY}. */
    private static final long MOST_LENGTH = 256 << 10;

    private final ArrayRoute arrays;
    private final Route copy;
    private final String sql;

    FewRowsRoute(ArrayRoute arrays, Route copy) {
        this.arrays = arrays;
        this.copy = copy;
        this.sql = "savepoint cb_rows; " + arrays.template().sqlForArrays() + "; release savepoint cb_rows";
    }

    @Override
    public void write(Connection connection, ChunkRows rows) throws SQLException {
        if (!areFew(rows) || !arrays.serves(connection) || !inserted(connection, rows)) {
            copy.write(connection, rows);
        }
    }

    @Override
    public String name(ChunkRows rows) {
        return (areFew(rows) ? arrays : copy).name(rows);
    }

    private boolean areFew(ChunkRows rows) {
        long length = 0;
        for (int index = rows.from(); index < rows.to() && rows.size() <= MOST_ROWS; index++) {
            length += lengthOf(rows.item(index));
        }
        return rows.size() <= MOST_ROWS && length <= MOST_LENGTH;
    }

    private long lengthOf(Object item) {
        if (item instanceof RowMap row && row.wire() != null) {
            return row.wire().bytes().length;
        }
        long length = 0;
        for (BoundColumn field : arrays.template().parameters()) {
            Object value = field.getter().from(item);
            length += value instanceof String text ? text.length() : value instanceof byte[] bytes ? bytes.length : 0;
        }
        return length;
    }

    private boolean inserted(Connection connection, ChunkRows rows) throws SQLException {
        try {
            return arrays.runAtOnce(sql, connection, rows);
        } catch (SQLException refusal) {
            if (!SqlErrors.isAboutData(refusal)) {
                throw refusal;
            }
            try (Statement statement = connection.createStatement()) {
                statement.execute("rollback to savepoint cb_rows; release savepoint cb_rows");
            }
            return false;
        }
    }

    @Override
    public boolean serves(Connection connection) throws SQLException {
        return copy.serves(connection);
    }

    @Override
    public boolean namesBadRows() {
        return copy.namesBadRows();
    }

    @Override
    public OptionalInt rowIn(SQLException error) {
        return copy.rowIn(error);
    }
}
