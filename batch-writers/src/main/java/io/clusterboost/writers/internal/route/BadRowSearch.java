package io.clusterboost.writers.internal.route;

import io.clusterboost.jdbc.internal.dialect.Dialect;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.jdbc.internal.dialect.Undo;
import io.clusterboost.jdbc.internal.statements.Rollbacks;
import io.clusterboost.writers.internal.values.ChunkRows;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.OptionalInt;

/** Writes rows and, where the database refuses their data, finds the first row at fault by halving. */
public record BadRowSearch(Dialect dialect, ColumnAtFault blame, boolean lenient) {

    BadRowSearch(TargetTable target, ColumnAtFault blame) {
        this(target.dialect(), blame, target.lenient());
    }

    public void write(Route route, Connection connection, ChunkRows rows) throws SQLException {
        Undo strictness = lenient ? dialect.writes().beStrict(connection) : Undo.NOTHING;
        try (strictness) {
            search(route, connection, rows);
        }
    }

    private void search(Route route, Connection connection, ChunkRows rows) throws SQLException {
        Savepoint before = rows.size() == 1 || route.namesBadRows() ? null : connection.setSavepoint();
        try {
            route.write(connection, rows);
        } catch (SQLException error) {
            if (!SqlErrors.isAboutData(error)) {
                throw error;
            }
            OptionalInt named = rows.size() == 1 ? OptionalInt.of(0) : route.rowIn(error);
            if (named.isPresent()) {
                int index = rows.from() + named.getAsInt();
                throw blame.explain(index, rows.item(index), error);
            }
            if (before == null) {
                throw error;
            }
            Rollbacks.to(before, connection, dialect);
            int middle = rows.from() + rows.size() / 2;
            search(route, connection, rows.part(rows.from(), middle));
            search(route, connection, rows.part(middle, rows.to()));
        }
        if (before != null && dialect.sessions().releasesSavepoints()) {
            connection.releaseSavepoint(before);
        }
    }
}
