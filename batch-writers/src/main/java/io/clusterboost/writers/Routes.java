package io.clusterboost.writers;

import io.clusterboost.jdbc.Dialect;
import io.clusterboost.jdbc.TableColumn;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.writers.TableSettings.Mode;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Chooses the route for one set of a table's columns. */
final class Routes {

    private final Route statements;
    private final Optional<Route> copy;
    private final BadRowSearch search;

    Routes(Target target, TableSettings settings, List<Field> fields) {
        if (fields.isEmpty()) {
            throw new BadDataException(
                    "The items give no column of the table " + target.table().name() + ".");
        }
        List<TableColumn> key = settings.mode() == Mode.INSERT ? List.of() : key(target, settings, fields);
        Statements sql = new Statements(target, fields);
        statements = new StatementRoute(
                target.dialect(), key.isEmpty() ? sql.insert() : sql.merge(key, settings.mode() == Mode.UPSERT));
        copy = key.isEmpty() ? target.copy().flatMap(table -> CopyRoute.of(target, table, fields)) : Optional.empty();
        search = new BadRowSearch(
                target.dialect(),
                new Blame(fields, target.table().columns(), target.table().key()));
    }

    void write(Connection connection, Rows rows) throws SQLException {
        search.write(
                copy.isPresent() && CopyTarget.isOfferedBy(connection) ? copy.get() : statements, connection, rows);
    }

    /** The key by which rows may exist; none where the database is to generate it, as such rows are new. */
    private static List<TableColumn> key(Target target, TableSettings settings, List<Field> fields) {
        String table = target.table().name();
        List<TableColumn> key = settings.key().isEmpty()
                ? target.table().key()
                : settings.key().stream().map(target::column).toList();
        if (key.isEmpty()) {
            throw new BadDataException("The table " + table + " has no key by which to tell that a row exists.");
        }
        // The others refuse such a key or can do without an index. MariaDB would insert every row.
        if (target.dialect() == Dialect.MARIADB
                && target.table().uniqueKeys().stream()
                        .noneMatch(unique -> Set.copyOf(unique).equals(Set.copyOf(key)))) {
            throw new BadDataException("The table " + table + " has no unique key on " + settings.key() + ".");
        }
        for (TableColumn column : key) {
            if (fields.stream().noneMatch(field -> field.column().equals(column))) {
                if (column.filling() == TableColumn.Filling.IDENTITY) {
                    return List.of();
                }
                throw new BadDataException("The items lack " + column.name() + ", a key column of " + table + ".");
            }
        }
        return key;
    }
}
