package io.clusterboost.writers.internal.route;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.writers.internal.route.TableOptions.Mode;
import io.clusterboost.writers.internal.values.ChunkRows;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Chooses the route for one set of a table's columns. */
public final class Routes {

    private final Route statements;
    private final Optional<Route> binary;
    private final Optional<Route> shorter;
    private final BadRowSearch search;

    /** @param shorterUpsert gives a route that may take the place of the plain one, and falls back on it */
    public Routes(
            TargetTable target,
            Mode mode,
            List<TableColumn> tableKey,
            List<BoundColumn> fields,
            Function<Route, Optional<Route>> shorterUpsert) {
        if (fields.isEmpty()) {
            throw new BadDataException(
                    "The items give no column of the table " + target.table().name() + ".");
        }
        // Where the database is to generate a part of the key, the rows are new.
        List<TableColumn> key = BoundColumn.columnsOf(fields).containsAll(tableKey) ? tableKey : List.of();
        Statements sql = new Statements(target, fields);
        Template template = key.isEmpty() ? sql.insert() : sql.merge(key, mode == Mode.UPSERT);
        statements = new StatementRoute(target.dialect(), template);
        binary = target.copy()
                .flatMap(table -> table.formatsOf(fields)
                        .<Route>flatMap(formats -> key.isEmpty()
                                ? Optional.of(inserting(
                                        new CopyRoute(target, fields, formats, table.checksAtEnd()), template, formats))
                                : ArrayRoute.of(template, formats)));
        shorter = mode == Mode.UPSERT && !key.isEmpty() ? shorterUpsert.apply(new Plain()) : Optional.empty();
        search = new BadRowSearch(
                target,
                new ColumnAtFault(
                        fields, target.table().columns(), target.table().key()));
    }

    private static Route inserting(Route copy, Template template, List<WireFormat> formats) {
        return ArrayRoute.of(template, formats)
                .<Route>map(arrays -> new FewRowsRoute(arrays, copy))
                .orElse(copy);
    }

    public void write(Connection connection, ChunkRows rows) throws SQLException {
        search.write(on(connection), connection, rows);
    }

    public Route on(Connection connection) throws SQLException {
        return shorter.isPresent() ? shorter.get() : plain(connection);
    }

    private Route plain(Connection connection) throws SQLException {
        return binary.isPresent() && binary.get().serves(connection) ? binary.get() : statements;
    }

    private final class Plain implements Route {

        @Override
        public void write(Connection connection, ChunkRows rows) throws SQLException {
            plain(connection).write(connection, rows);
        }

        @Override
        public String name(ChunkRows rows) {
            return binary.orElse(statements).name(rows);
        }
    }
}
