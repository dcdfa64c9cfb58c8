package io.clusterboost.jdbc;

import io.clusterboost.jdbc.TableColumn.Filling;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one table's description. No statement here fails on a wrong name, as that would end a transaction. */
final class Lookup {

    private final Connection connection;
    private final DatabaseMetaData metaData;
    private final Dialect dialect;
    private final PostgresCatalog postgres;
    private final Function<String, RuntimeException> refusal;

    Lookup(Sql sql, Connection connection, Function<String, RuntimeException> refusal) throws SQLException {
        this.connection = connection;
        this.metaData = connection.getMetaData();
        this.dialect = Dialect.of(metaData);
        this.postgres = new PostgresCatalog(sql, connection);
        this.refusal = refusal;
    }

    Table table(String name) throws SQLException {
        List<Identifier> parts = Identifier.parse(name);
        if (parts.isEmpty() || parts.size() > 2) {
            throw refusal.apply("'" + name + "' is not a table name. Write table or schema.table.");
        }
        List<String> schemas = parts.size() == 1 ? searchPath() : parts.get(0).among(allSchemas());
        for (String schema : schemas) {
            List<String> found = tables(schema, parts.get(parts.size() - 1));
            if (found.size() > 1) {
                throw refusal.apply("The table name " + name + " could mean any of " + found + ". Spell it exactly.");
            }
            if (found.size() == 1) {
                List<TableColumn> columns = columns(schema, found.get(0));
                return new Table(dialect, schema, found.get(0), columns, keys(schema, found.get(0), columns));
            }
        }
        throw refusal.apply("The table " + name + " does not exist"
                + (parts.size() == 1 && !schemas.isEmpty() ? " in " + schemas.get(schemas.size() - 1) : "") + ".");
    }

    private List<String> searchPath() throws SQLException {
        return dialect == Dialect.POSTGRESQL
                ? postgres.searchPath()
                : Stream.ofNullable(dialect instanceof MariaDb ? connection.getCatalog() : connection.getSchema())
                        .toList();
    }

    private List<String> allSchemas() throws SQLException {
        return all(
                dialect instanceof MariaDb ? metaData.getCatalogs() : metaData.getSchemas(), row -> row.getString(1));
    }

    /** Tries the likely spellings first, since a schema can hold very many tables. */
    private List<String> tables(String schema, Identifier table) throws SQLException {
        if (dialect == Dialect.POSTGRESQL) {
            return table.among(postgres.tables(schema, table.text()));
        }
        for (String pattern :
                List.of(literal(table.text()), literal(table.text().toUpperCase(Locale.ROOT)), "%")) {
            List<String> found = table.among(all(
                    metaData.getTables(catalog(schema), literal(schema), pattern, null),
                    row -> row.getString("TABLE_NAME")));
            if (!found.isEmpty()) {
                return found;
            }
        }
        return List.of();
    }

    private List<TableColumn> columns(String schema, String table) throws SQLException {
        List<TableColumn> columns = new ArrayList<>();
        try (ResultSet row = metaData.getColumns(catalog(schema), literal(schema), literal(table), "%")) {
            while (row.next()) {
                // MariaDB matches the pattern in any letter case.
                if (table.equals(row.getString("TABLE_NAME"))) {
                    columns.add(column(schema, table, row));
                }
            }
        }
        return List.copyOf(columns);
    }

    /** Reads the fields in their order, which Oracle's driver requires. */
    private TableColumn column(String schema, String table, ResultSet row) throws SQLException {
        String name = row.getString("COLUMN_NAME");
        int jdbcType = row.getInt("DATA_TYPE");
        String typeName = row.getString("TYPE_NAME");
        int size = row.getInt("COLUMN_SIZE");
        int scale = row.getInt("DECIMAL_DIGITS");
        boolean nullable = row.getInt("NULLABLE") != DatabaseMetaData.columnNoNulls;
        String defaultValue = row.getString("COLUMN_DEF");
        Filling filling = defaultValue == null || defaultValue.equals("NULL") ? Filling.NONE : Filling.DEFAULT;
        if (jdbcType == Types.DISTINCT && dialect == Dialect.POSTGRESQL) {
            PostgresCatalog.Domain domain = postgres.domain(quoted(schema, table), name);
            jdbcType = row.getInt("SOURCE_DATA_TYPE");
            typeName = domain.baseType();
            filling = domain.hasDefault() ? Filling.DEFAULT : filling;
        }
        if ("YES".equals(row.getString("IS_AUTOINCREMENT"))) {
            filling = Filling.IDENTITY;
        } else if ("YES".equals(row.getString("IS_GENERATEDCOLUMN"))) {
            filling = Filling.GENERATED;
        }
        Class<?> javaType = dialect.types().javaType(jdbcType, typeName, size);
        return new TableColumn(name, jdbcType, typeName, size, scale, javaType, nullable, filling);
    }

    private List<List<TableColumn>> keys(String schema, String table, List<TableColumn> columns) throws SQLException {
        Map<String, TableColumn> byName = columns.stream().collect(Collectors.toMap(TableColumn::name, each -> each));
        List<List<String>> keys =
                dialect == Dialect.POSTGRESQL ? postgres.uniqueKeys(quoted(schema, table)) : uniqueKeys(schema, table);
        return keys.stream()
                .distinct()
                .filter(names -> !names.isEmpty() && byName.keySet().containsAll(names))
                .map(names -> names.stream().map(byName::get).toList())
                .toList();
    }

    private List<List<String>> uniqueKeys(String schema, String table) throws SQLException {
        Map<Integer, String> primary = new TreeMap<>();
        try (ResultSet row = metaData.getPrimaryKeys(catalog(schema), schema, table)) {
            while (row.next()) {
                primary.put(row.getInt("KEY_SEQ"), row.getString("COLUMN_NAME"));
            }
        }
        Map<String, List<String>> indexes = new TreeMap<>();
        try (ResultSet row = metaData.getIndexInfo(catalog(schema), schema, table, true, true)) {
            while (row.next()) {
                String index = row.getString("INDEX_NAME");
                String column = Objects.requireNonNullElse(row.getString("COLUMN_NAME"), "");
                if (index != null && row.getString("FILTER_CONDITION") == null) {
                    indexes.computeIfAbsent(index, unused -> new ArrayList<>()).add(column);
                }
            }
        }
        return Stream.concat(
                        Stream.of(List.copyOf(primary.values())),
                        indexes.values().stream().sorted(Comparator.comparingInt(List::size)))
                .toList();
    }

    private @Nullable String catalog(String schema) {
        return dialect instanceof MariaDb ? schema : null;
    }

    private String quoted(String schema, String table) {
        return dialect.quote(schema) + '.' + dialect.quote(table);
    }

    private String literal(String name) throws SQLException {
        String escape = metaData.getSearchStringEscape();
        return name.replace(escape, escape + escape).replace("_", escape + "_").replace("%", escape + "%");
    }

    private static List<String> all(ResultSet rows, Sql.Row<String> field) throws SQLException {
        try (rows) {
            List<String> values = new ArrayList<>();
            while (rows.next()) {
                values.add(field.read(rows));
            }
            return values;
        }
    }
}
