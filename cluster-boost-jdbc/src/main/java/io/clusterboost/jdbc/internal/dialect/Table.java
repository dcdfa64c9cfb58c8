package io.clusterboost.jdbc.internal.dialect;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import javax.sql.DataSource;

/**
 * What the catalog says about a user's table or view.
 *
 * @param schema the schema that holds it; on MariaDB, the database
 * @param name as the catalog spells it
 * @param uniqueKeys the primary key first, and then the others from narrow to wide
 * @param unprovenNotNull the columns that refuse a null and may hold one all the same
 */
public record Table(
        Dialect dialect,
        String schema,
        String name,
        List<TableColumn> columns,
        List<List<TableColumn>> uniqueKeys,
        Set<String> unprovenNotNull) {

    /**
     * Looks up {@code table} or {@code schema.table}. Letter case matters only where a part is in quotes, or where
     * names differ in nothing else. The name never becomes part of a statement, and the thread's transaction survives.
     *
     * @param refusal makes the exception for a name that fits no table, from a short message
     */
    public static Table named(DataSource dataSource, String name, Function<String, RuntimeException> refusal) {
        Sql sql = new Sql(dataSource);
        return sql.connected(
                "look up " + name,
                connection ->
                        Dialect.of(connection.getMetaData()).catalog(connection).table(name, refusal));
    }

    /** Looks up the columns of each of its indexes. */
    public List<List<String>> indexes(DataSource dataSource) {
        return new Sql(dataSource)
                .connected(
                        "look up the indexes of " + name,
                        connection -> dialect.catalog(connection).indexes(schema, name, false));
    }

    /** The primary key, else the narrowest unique key without nulls; empty if there is none. */
    public List<TableColumn> key() {
        return uniqueKeys.stream()
                .filter(key -> key.stream().noneMatch(TableColumn::nullable))
                .findFirst()
                .orElse(List.of());
    }

    /** The columns that an insert may name. */
    public List<TableColumn> writableColumns() {
        return columns.stream()
                .filter(column -> column.filling() != TableColumn.Filling.GENERATED)
                .toList();
    }

    /** The name for use in SQL. */
    public String quotedName() {
        return dialect.quote(schema) + '.' + dialect.quote(name);
    }
}
