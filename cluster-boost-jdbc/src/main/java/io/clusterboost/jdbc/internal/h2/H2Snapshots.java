package io.clusterboost.jdbc.internal.h2;

import static io.clusterboost.jdbc.internal.dialect.Snapshots.texts;

import io.clusterboost.jdbc.internal.dialect.Snapshots;
import io.clusterboost.jdbc.internal.dialect.Undo;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;

/** H2's snapshot isolation, under which a reader locks nothing. */
final class H2Snapshots implements Snapshots.InSession {

    private static final int TRANSACTION_SNAPSHOT = 6;

    /** H2 alters a table by swapping it for a copy, which the snapshot does not cover. */
    private static final String STRUCTURE = """
            select part from (
              select table_name t, concat_ws(' ', table_name, column_name, data_type, character_maximum_length,
                numeric_precision, numeric_scale) part from information_schema.columns
              union all select table_name, index_name from information_schema.indexes where is_generated)
            where position(concat(' ', upper(t), ' '), upper(?)) > 0""";

    @Override
    public Held begin(Connection connection, String name, Rows rows) throws SQLException {
        Undo isolation = Snapshots.isolate(connection, TRANSACTION_SNAPSHOT);
        String tables = rows.tables().stream()
                .map(table -> table.replaceAll(".*\\.|\"", ""))
                .collect(Collectors.joining(" ", " ", " "));
        List<String> structure = texts(connection, STRUCTURE, tables);
        return new Held() {
            @Override
            public boolean stands() throws SQLException {
                return connection.isValid(SILENT_SECONDS);
            }

            @Override
            public boolean sawSameTables() throws SQLException {
                return structure.equals(texts(connection, STRUCTURE, tables));
            }

            @Override
            public void close() throws SQLException {
                isolation.close();
            }
        };
    }

    @Override
    public boolean endIfInTheWay(Connection connection, String name, Rows rows) {
        return false;
    }

    /** Its sessions have no names, and one that is left behind is in nobody's way. */
    @Override
    public void end(Connection connection, String name) {}

    /** In two statements, since only an insert is sure to see all tables at one time. */
    @Override
    public void copy(Connection connection, String table, Query query, Rows rows) throws SQLException {
        Query numbered = query.between("select q.*, rownum() as \"" + ROW_NUMBER + "\" from (", ") q");
        numbered.between("create table " + table + " as ", " with no data").runOn(connection);
        numbered.between("insert into " + table + " ", "").runOn(connection);
        connection.commit();
    }

    @Override
    public List<String> indexing(String table, String order) {
        return List.of("create index on " + table + " (" + (order.isEmpty() ? '"' + ROW_NUMBER + '"' : order) + ")");
    }
}
