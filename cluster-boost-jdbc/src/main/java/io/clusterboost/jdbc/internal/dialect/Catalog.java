package io.clusterboost.jdbc.internal.dialect;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.columns.TableColumn.Filling;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads what a database knows about a user's table. This class asks the driver, and a subclass asks the server where its
 * driver only guesses. No statement here fails on a wrong name, as that would end a transaction.
 */
public class Catalog {

    /** The tables of one schema that a name could mean. */
    public record Candidates(String schema, List<String> tables) {}

    /** The columns of a table, and the names of those that refuse a null and may hold one all the same. */
    public record Columns(List<TableColumn> all, Set<String> unprovenNotNull) {}

    public final Dialect dialect;
    protected final Connection connection;

    public Catalog(Dialect dialect, Connection connection) {
        this.dialect = dialect;
        this.connection = connection;
    }

    final Table table(String name, Function<String, RuntimeException> refusal) throws SQLException {
        List<Identifier> parts = Identifier.parse(name);
        if (parts.isEmpty() || parts.size() > 2) {
            throw refusal.apply("'" + name + "' is not a table name. Write table or schema.table.");
        }
        List<Candidates> searched = search(parts);
        for (Candidates found : searched) {
            if (found.tables().size() > 1) {
                throw refusal.apply(
                        "The table name " + name + " could mean any of " + found.tables() + ". Spell it exactly.");
            }
            if (found.tables().size() == 1) {
                return describe(found.schema(), found.tables().get(0));
            }
        }
        throw refusal.apply("The table " + name + " does not exist"
                + (parts.size() == 1 && !searched.isEmpty()
                        ? " in " + searched.get(searched.size() - 1).schema()
                        : "") + ".");
    }

    /** In the order of the schemas, at least as far as the first that has such a table. */
    protected List<Candidates> search(List<Identifier> name) throws SQLException {
        List<Candidates> searched = new ArrayList<>();
        for (String schema : schemasFor(name)) {
            List<String> tables = tables(schema, name.get(name.size() - 1));
            searched.add(new Candidates(schema, tables));
            if (!tables.isEmpty()) {
                break;
            }
        }
        return searched;
    }

    public final List<String> schemasFor(List<Identifier> name) throws SQLException {
        return name.size() == 1 ? searchPath() : name.get(0).among(allSchemas());
    }

    private Table describe(String schema, String table) throws SQLException {
        Columns columns = describeColumns(schema, table);
        Map<String, TableColumn> byName =
                columns.all().stream().collect(Collectors.toMap(TableColumn::name, each -> each));
        List<List<TableColumn>> keys = uniqueKeys(schema, table).stream()
                .distinct()
                .filter(names -> !names.isEmpty() && byName.keySet().containsAll(names))
                .map(names -> names.stream().map(byName::get).toList())
                .toList();
        return new Table(dialect, schema, table, columns.all(), keys, columns.unprovenNotNull());
    }

    /** Why a rollback would leave writes to this table standing, and the remedy; empty if it would undo them. */
    public Optional<String> obstacleToRollback(String name) throws SQLException {
        return Optional.empty();
    }

    /** The same for all that a statement writes. */
    public Optional<String> obstacleToRollbackOf(String statement) throws SQLException {
        return Optional.empty();
    }

    protected List<String> searchPath() throws SQLException {
        return Stream.ofNullable(connection.getSchema()).toList();
    }

    protected List<String> allSchemas() throws SQLException {
        return all(connection.getMetaData().getSchemas(), row -> row.getString(1));
    }

    /** What the driver takes as the catalog of a table in this schema. */
    protected @Nullable String catalogOf(String schema) {
        return null;
    }

    /** The tables and views that the name could mean. The likely spellings come first, since there can be very many. */
    public List<String> tables(String schema, Identifier table) throws SQLException {
        for (String pattern :
                List.of(literal(table.text()), literal(table.text().toUpperCase(Locale.ROOT)), "%")) {
            List<String> found = table.among(all(
                    connection.getMetaData().getTables(catalogOf(schema), literal(schema), pattern, null),
                    row -> row.getString("TABLE_NAME")));
            if (!found.isEmpty()) {
                return found;
            }
        }
        return List.of();
    }

    protected Columns describeColumns(String schema, String table) throws SQLException {
        return new Columns(columns(schema, table), Set.of());
    }

    protected List<TableColumn> columns(String schema, String table) throws SQLException {
        List<TableColumn> columns = new ArrayList<>();
        try (ResultSet row =
                connection.getMetaData().getColumns(catalogOf(schema), literal(schema), literal(table), "%")) {
            while (row.next()) {
                // A driver may match the pattern in any letter case.
                if (table.equals(row.getString("TABLE_NAME"))) {
                    columns.add(column(row));
                }
            }
        }
        return List.copyOf(columns);
    }

    /** Reads the fields in their order, which Oracle's driver requires. */
    public TableColumn column(ResultSet row) throws SQLException {
        String name = row.getString("COLUMN_NAME");
        int jdbcType = row.getInt("DATA_TYPE");
        String typeName = row.getString("TYPE_NAME");
        int size = row.getInt("COLUMN_SIZE");
        int scale = row.getInt("DECIMAL_DIGITS");
        boolean nullable = row.getInt("NULLABLE") != DatabaseMetaData.columnNoNulls;
        String defaultValue = row.getString("COLUMN_DEF");
        Filling filling = Filling.of(
                "YES".equals(row.getString("IS_AUTOINCREMENT")),
                "YES".equals(row.getString("IS_GENERATEDCOLUMN")),
                defaultValue != null && !defaultValue.equals("NULL"));
        Class<?> javaType = dialect.types().javaType(jdbcType, typeName, size);
        return new TableColumn(name, jdbcType, typeName, size, scale, javaType, nullable, filling);
    }

    /** The primary key first, and then the others from narrow to wide. */
    public List<List<String>> uniqueKeys(String schema, String table) throws SQLException {
        Map<Integer, String> primary = new TreeMap<>();
        try (ResultSet row = connection.getMetaData().getPrimaryKeys(catalogOf(schema), schema, table)) {
            while (row.next()) {
                primary.put(row.getInt("KEY_SEQ"), row.getString("COLUMN_NAME"));
            }
        }
        return Stream.concat(Stream.of(List.copyOf(primary.values())), indexes(schema, table, true).stream())
                .toList();
    }

    /** The columns of each index that covers all rows, from narrow to wide. */
    final List<List<String>> indexes(String schema, String table, boolean onlyUnique) throws SQLException {
        Map<String, List<String>> indexes = new TreeMap<>();
        try (ResultSet row =
                connection.getMetaData().getIndexInfo(catalogOf(schema), schema, table, onlyUnique, true)) {
            while (row.next()) {
                String index = row.getString("INDEX_NAME");
                String column = Objects.requireNonNullElse(row.getString("COLUMN_NAME"), "");
                if (index != null && row.getString("FILTER_CONDITION") == null) {
                    indexes.computeIfAbsent(index, unused -> new ArrayList<>()).add(column);
                }
            }
        }
        return indexes.values().stream()
                .sorted(Comparator.comparingInt(List::size))
                .toList();
    }

    /** The columns with the fillings that a query gives: each row has a name, then {@link Filling#of}'s arguments. */
    protected final List<TableColumn> filled(List<TableColumn> columns, String query, String... arguments)
            throws SQLException {
        Sql.Row<Map.Entry<String, Filling>> filling =
                row -> Map.entry(row.getString(1), Filling.of(row.getBoolean(2), row.getBoolean(3), row.getBoolean(4)));
        Map<String, Filling> fillings = list(query, filling, arguments).stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        return columns.stream()
                .map(column -> column.filledBy(fillings.getOrDefault(column.name(), column.filling())))
                .toList();
    }

    protected final <T> List<T> list(String query, Sql.Row<T> field, String... arguments) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(query)) {
            for (int at = 0; at < arguments.length; at++) {
                statement.setString(at + 1, arguments[at]);
            }
            return all(statement.executeQuery(), field);
        }
    }

    public static <T> List<T> all(ResultSet rows, Sql.Row<T> field) throws SQLException {
        try (rows) {
            List<T> values = new ArrayList<>();
            while (rows.next()) {
                values.add(field.read(rows));
            }
            return values;
        }
    }

    private String literal(String name) throws SQLException {
        String escape = connection.getMetaData().getSearchStringEscape();
        return name.replace(escape, escape + escape).replace("_", escape + "_").replace("%", escape + "%");
    }
}
