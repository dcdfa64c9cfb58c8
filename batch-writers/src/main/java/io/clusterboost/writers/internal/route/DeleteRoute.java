package io.clusterboost.writers.internal.route;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.mapping.internal.shape.Getter;
import io.clusterboost.writers.internal.values.ChunkRows;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** Deletes by a JDBC batch. */
public record DeleteRoute(StatementRoute statements, BadRowSearch search) {

    public static DeleteRoute of(TargetTable target, List<TableColumn> key, List<Getter> getters) {
        List<BoundColumn> fields = key.stream()
                .map(column -> BoundColumn.of(column, getters, target, "delete"))
                .toList();
        return new DeleteRoute(
                new StatementRoute(
                        target.dialect(), Template.singleRow(new Statements(target, fields).delete(), fields)),
                new BadRowSearch(target, new ColumnAtFault(fields, List.of(), key)));
    }

    public void write(Connection connection, ChunkRows rows) throws SQLException {
        search.write(statements::writeBatch, connection, rows);
    }
}
