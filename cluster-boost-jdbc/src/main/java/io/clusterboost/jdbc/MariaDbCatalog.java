package io.clusterboost.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

    /** The server keeps a view's query with each table's name in full. */
    private static final Pattern TABLE_IN_VIEW = Pattern.compile("(?:from|join) \\(*`([^`]+)`\\.`([^`]+)`");

    MariaDbCatalog(Dialect dialect, Connection connection) {
        super(dialect, connection);
    }

    @Override
    List<String> searchPath() throws SQLException {
        return Stream.ofNullable(connection.getCatalog()).toList();
    }

    @Override
    List<String> allSchemas() throws SQLException {
        return all(connection.getMetaData().getCatalogs(), row -> row.getString(1));
    }

    @Override
    String catalogOf(String schema) {
        return schema;
    }

    @Override
    List<TableColumn> columns(String schema, String table) throws SQLException {
        return filled(super.columns(schema, table), FILLINGS, schema, table, table);
    }

    /** A merge table's keys are unique only within each of its parts. */
    @Override
    List<List<String>> uniqueKeys(String schema, String table) throws SQLException {
        return engineWithoutRollback(schema, table)
                        .filter("MRG_MyISAM"::equalsIgnoreCase)
                        .isPresent()
                ? List.of()
                : super.uniqueKeys(schema, table);
    }

    @Override
    Optional<String> obstacleToRollback(String name) throws SQLException {
        List<Identifier> parts = Identifier.parse(name);
        if (parts.isEmpty()) {
            return Optional.empty();
        }
        for (String schema : schemasFor(parts)) {
            for (String table : tables(schema, parts.get(parts.size() - 1))) {
                Optional<String> obstacle = obstacleToRollback(schema, table);
                if (obstacle.isPresent()) {
                    return obstacle;
                }
            }
        }
        return Optional.empty();
    }

    private Optional<String> obstacleToRollback(String schema, String table) throws SQLException {
        Optional<String> obstacle = engineWithoutRollback(schema, table)
                .map(engine ->
                        "The table %s has the engine %s, which cannot roll back. Run: alter table %s engine = InnoDB"
                                .formatted(table, engine, dialect.quote(schema) + '.' + dialect.quote(table)));
        String views = "select view_definition from information_schema.views" + THIS_TABLE;
        Matcher under =
                TABLE_IN_VIEW.matcher(String.join(" ", list(views, row -> row.getString(1), schema, table, table)));
        while (obstacle.isEmpty() && under.find()) {
            obstacle = obstacleToRollback(under.group(1), under.group(2));
        }
        return obstacle;
    }

    private Optional<String> engineWithoutRollback(String schema, String table) throws SQLException {
        String query = "select engine from information_schema.tables" + THIS_TABLE
                + " and engine in (select engine from information_schema.engines where transactions = 'NO')";
        return list(query, row -> row.getString(1), schema, table, table).stream()
                .findFirst();
    }
}
