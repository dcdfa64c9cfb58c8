package io.clusterboost.writers.internal.route;

import io.clusterboost.writers.internal.values.ChunkRows;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.postgresql.core.BaseConnection;
import org.postgresql.jdbc.PgArray;
import org.postgresql.jdbc.PreferQueryMode;

/**
 * Sends PostgreSQL each column as one binary array, for what {@code COPY} cannot do. Unlike a list of rows, the
 * statement is the same for any number of them, and the server has no parameter to set up for each value.
 */
public record ArrayRoute(Template template, List<WireFormat> formats) implements Route {

    /** The server keeps several copies of a parameter, so larger ones only fall out of its caches. */
    public static final int MOST_ROWS = 4096;

    private static final int MOST_BYTES = 4 << 20;
    private static final int LENGTH_AT = 3 * Integer.BYTES;

    static Optional<ArrayRoute> of(Template template, List<WireFormat> formats) {
        return formats.contains(WireFormat.LABEL) ? Optional.empty() : Optional.of(new ArrayRoute(template, formats));
    }

    /** For a statement of the caller's, which gets an enum's labels as texts. Empty where {@code COPY} would not serve. */
    public static Optional<ArrayRoute> ofValues(TargetTable target, List<BoundColumn> fields) {
        return target.copy()
                .flatMap(table -> table.formatsOf(fields))
                .map(formats -> new ArrayRoute(
                        Template.singleRow("", fields),
                        formats.stream().map(WireFormat::inArray).toList()));
    }

    /** Sets a statement's first parameters to as many of the rows as have room, and returns those. */
    public ChunkRows bind(PreparedStatement statement, ChunkRows rows) throws SQLException {
        CopyBuffer[] columns = buffersFor(rows);
        int end = encode(rows, columns);
        bind(columns, statement);
        return rows.part(rows.from(), end);
    }

    @Override
    public String name(ChunkRows rows) {
        return "binary arrays";
    }

    @Override
    public boolean serves(Connection connection) throws SQLException {
        return connection.isWrapperFor(BaseConnection.class)
                && connection.unwrap(BaseConnection.class).getPreferQueryMode() != PreferQueryMode.SIMPLE;
    }

    @Override
    public void write(Connection connection, ChunkRows rows) throws SQLException {
        run(template.sqlForArrays(), connection, rows);
    }

    /**
     * Runs a statement that has an array for each of the template's parameters, and returns the rows that it changed.
     */
    int run(String sql, Connection connection, ChunkRows rows) throws SQLException {
        int changed = 0;
        CopyBuffer[] columns = buffersFor(rows);
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int from = rows.from(); from < rows.to(); ) {
                ChunkRows next = rows.part(from, Math.min(rows.to(), from + MOST_ROWS));
                from = encode(rows.part(from, template.endOfDistinct(next)), columns);
                changed += send(columns, statement);
            }
        }
        return changed;
    }

    /** As {@link #run}, but sends nothing and returns false unless the rows fit one execution. */
    boolean runAtOnce(String sql, Connection connection, ChunkRows rows) throws SQLException {
        CopyBuffer[] columns = buffersFor(rows);
        if (encode(rows, columns) < rows.to()) {
            return false;
        }
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            send(columns, statement);
        }
        return true;
    }

    private CopyBuffer[] buffersFor(ChunkRows rows) {
        CopyBuffer[] columns = new CopyBuffer[formats.size()];
        Arrays.setAll(columns, at -> new CopyBuffer((Math.min(rows.size(), MOST_ROWS) + 2) * 2 * Long.BYTES));
        return columns;
    }

    private int send(CopyBuffer[] columns, PreparedStatement statement) throws SQLException {
        bind(columns, statement);
        return statement.executeUpdate();
    }

    private void bind(CopyBuffer[] columns, PreparedStatement statement) throws SQLException {
        BaseConnection driver = statement.getConnection().unwrap(BaseConnection.class);
        for (int at = 0; at < columns.length; at++) {
            statement.setArray(at + 1, new PgArray(driver, formats.get(at).arrayOid, columns[at].drain()));
        }
    }

    /** Returns the index after the last row that had room. */
    private int encode(ChunkRows rows, CopyBuffer[] columns) {
        for (int at = 0; at < columns.length; at++) {
            // One dimension, nulls allowed, the elements' type, their number, and the first one's index.
            for (int word : new int[] {1, 1, formats.get(at).oid, 0, 1}) {
                columns[at].putInt(word);
            }
        }
        int index = rows.from();
        for (long bytes = 0; index < rows.to() && bytes < MOST_BYTES; index++) {
            bytes = 0;
            for (int at = 0; at < columns.length; at++) {
                formats.get(at).write(template.parameters().get(at), rows, index, columns[at]);
                bytes += columns[at].size();
            }
        }
        for (CopyBuffer column : columns) {
            column.setInt(LENGTH_AT, index - rows.from());
        }
        return index;
    }
}
