package io.clusterboost.jdbc.internal.dialect;

import io.clusterboost.jdbc.internal.columns.KeyFit;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** How a database pages, streams and estimates. */
public class Reads {

    /** A statement and the values of the placeholders that were added to its end. */
    public record Page(String sql, List<Long> values) {}

    /** A query whose first row tells how many rows another query gives. */
    public record Estimate(String sql, Sql.Row<Long> rows) {}

    private static final Set<Integer> KEY_TYPES = Set.of(
            Types.BIT,
            Types.BOOLEAN,
            Types.TINYINT,
            Types.SMALLINT,
            Types.INTEGER,
            Types.BIGINT,
            Types.NUMERIC,
            Types.DECIMAL,
            Types.REAL,
            Types.FLOAT,
            Types.DOUBLE,
            Types.CHAR,
            Types.VARCHAR,
            Types.NCHAR,
            Types.NVARCHAR,
            Types.BINARY,
            Types.VARBINARY,
            Types.DATE,
            Types.TIME,
            Types.TIMESTAMP,
            Types.TIMESTAMP_WITH_TIMEZONE);

    protected Reads() {}

    public KeyJoins keyJoins() {
        return new KeyJoins(this, "");
    }

    /** Goes by a list of what is known to work. The column comes quoted. */
    public KeyFit keyFit(String column, int jdbcType, String typeName, int size) {
        return KeyFit.onlyIf(KEY_TYPES.contains(jdbcType));
    }

    /** A key's value, other than text, in the form in which the driver sends all of it. */
    public Object keyParameter(Object value) {
        return value;
    }

    /** Has the session sort by the whole of text or bytes, given the declared length of each such column in a key. */
    public Undo sortInFull(Connection connection, List<Integer> lengths) throws SQLException {
        return Undo.NOTHING;
    }

    /** Some rows of an ordered query. The numbers are parameters, so that the statement is prepared once. */
    public Page page(String ordered, String orderBy, long skip, long rows) {
        return new Page(ordered + " offset ? rows fetch next ? rows only", List.of(skip, rows));
    }

    /** Whether {@code (a, b) > (?, ?)} exists and uses an index. */
    public boolean comparesRows() {
        return false;
    }

    /** Whether the distinct values in an index are best found by a recursive query that steps from each to the next. */
    public boolean stepsThroughIndexes() {
        return false;
    }

    /** Whether an index stores a repeated key once, so that a narrow one is quicker to count. */
    public boolean foldsRepeatedKeys() {
        return false;
    }

    /** The quickest expression that puts a column's ASCII letters in lower case. Other letters may change too. */
    public String lowerAscii(String column) {
        return "lower(" + column + ")";
    }

    /** Empty if the database cannot tell without reading the rows. */
    public Optional<Estimate> estimate(String query, boolean filtered) {
        return Optional.empty();
    }

    /** Lets a result come in pieces, and hands over what is to be undone afterwards. */
    public void allowPieces(Connection connection, boolean longLived, Consumer<Undo> undo) throws SQLException {}

    /** Whether the driver heeds a fetch size. One that does not streams only when given the least integer. */
    public boolean takesFetchSize(Connection connection) throws SQLException {
        return true;
    }

    /** Ends a streamed query, where closing its result would first read all the rest. */
    public void cutShort(Statement statement, ResultSet rows, boolean mayDisconnect) throws SQLException {}

    /** Whether the driver changes between text and binary results, which spell some values differently. */
    public boolean switchesToBinary() {
        return false;
    }

    /** A query that gives the remedy if this session sorts text in one order and compares it in another. */
    public Optional<String> textOrderCheck() {
        return Optional.empty();
    }

    /** A condition that holds for some row if a query's column of this type is an enum that passes for text. */
    public Optional<String> hiddenEnumCheck(String column, int jdbcType) {
        return Optional.empty();
    }

    /** The placeholder for text that is compared with a key column of this type. */
    public String textPlaceholder(int jdbcType) {
        return "?";
    }

    /** The type to bind that text as: an enum or a padded char does not compare as other text does. */
    public int textParameterType(int jdbcType) {
        return switch (jdbcType) {
            case Types.CHAR, Types.NCHAR, Types.NVARCHAR -> jdbcType;
            default -> Types.VARCHAR;
        };
    }
}
