package io.clusterboost.jdbc.internal.mariadb;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.dialect.Catalog;
import io.clusterboost.jdbc.internal.dialect.Dialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The catalog of MariaDB and MySQL, whose databases stand for schemas. */
final class MariaDbCatalog extends Catalog {

    /** The server compares names in any letter case, and opens only this one table if it gets a plain equation. */
    private static final String THIS_TABLE =
            " where table_schema = ? and table_name = ? and cast(table_name as binary) = cast(? as binary)";

    /** MySQL's driver takes a default expression for a generated column, and MariaDB's overlooks an invisible one. */
    private static final String FILLINGS = """
            select column_name, extra like '%auto_increment%', coalesce(generation_expression, '') <> '',
              column_default is not null and (column_default <> 'NULL' or version() not like '%MariaDB%')
            from information_schema.columns""" + THIS_TABLE;

    MariaDbCatalog(Dialect dialect, Connection connection) {
        super(dialect, connection);
    }

    @Override
    protected List<String> searchPath() throws SQLException {
        return Stream.ofNullable(connection.getCatalog()).toList();
    }

    @Override
    protected List<String> allSchemas() throws SQLException {
        return all(connection.getMetaData().getCatalogs(), row -> row.getString(1));
    }

    @Override
    protected String catalogOf(String schema) {
        return schema;
    }

    @Override
    public List<TableColumn> columns(String schema, String table) throws SQLException {
        List<TableColumn> columns = filled(super.columns(schema, table), FILLINGS, schema, table, table);
        if (columns.stream().noneMatch(MariaDbLabels::hasLabels)) {
            return columns;
        }
        Map<String, Set<String>> labels = list(
                        "select column_name, column_type from information_schema.columns" + THIS_TABLE,
                        row -> Map.entry(row.getString(1), MariaDbLabels.numericIn(row.getString(2))),
                        schema,
                        table,
                        table)
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        return columns.stream()
                .map(column -> column.withNumericLabels(labels.getOrDefault(column.name(), Set.of())))
                .toList();
    }

    /** A merge table's keys are unique only within each of its parts. */
    @Override
    public List<List<String>> uniqueKeys(String schema, String table) throws SQLException {
        return engineWithoutRollback(schema, table)
                        .filter("MRG_MyISAM"::equalsIgnoreCase)
                        .isPresent()
                ? List.of()
                : super.uniqueKeys(schema, table);
    }

    @Override
    public Optional<String> obstacleToRollback(String name) throws SQLException {
        return new MariaDbWriteTrail(this).fromTable(name, searchPath());
    }

    @Override
    public Optional<String> obstacleToRollbackOf(String statement) throws SQLException {
        return new MariaDbWriteTrail(this).fromCode(statement, searchPath());
    }

    /** Empty for a table. */
    String viewDefinition(String schema, String table) throws SQLException {
        return texts("select view_definition from information_schema.views" + THIS_TABLE, schema, table, table);
    }

    String triggerBodies(String schema, String table) throws SQLException {
        return texts(
                "select action_statement from information_schema.triggers"
                        + " where event_object_schema = ? and event_object_table = ?",
                schema,
                table);
    }

    /** Empty for a name that is no routine, and for one whose text the user may not see. */
    String routineBody(String schema, String routine) throws SQLException {
        return texts(
                "select coalesce(routine_definition, '') from information_schema.routines"
                        + " where routine_schema = ? and routine_name = ?",
                schema,
                routine);
    }

    private String texts(String query, String... values) throws SQLException {
        return String.join("; ", list(query, row -> row.getString(1), values));
    }

    Optional<String> engineWithoutRollback(String schema, String table) throws SQLException {
        String query = "select engine from information_schema.tables" + THIS_TABLE
                + " and engine in (select engine from information_schema.engines where transactions = 'NO')";
        return list(query, row -> row.getString(1), schema, table, table).stream()
                .findFirst();
    }
}
