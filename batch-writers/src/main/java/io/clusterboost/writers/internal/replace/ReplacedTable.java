package io.clusterboost.writers.internal.replace;

import static java.util.stream.Collectors.joining;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.dialect.Catalog;
import io.clusterboost.jdbc.internal.dialect.Replacing;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.Writes;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.BadValueException;
import io.clusterboost.mapping.internal.shape.Getter;
import io.clusterboost.mapping.internal.text.StoredText;
import io.clusterboost.writers.BadItemException;
import io.clusterboost.writers.internal.route.BoundColumn;
import io.clusterboost.writers.internal.route.TargetTable;
import io.clusterboost.writers.internal.values.BoundGetters;
import io.clusterboost.writers.internal.values.ChunkRows;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The table that a replace changes, and the statements that all its parts need. Thread-safe. */
public final class ReplacedTable {

    final Sql sql;
    final TargetTable target;
    final ReplaceOptions options;
    final List<TableColumn> key;
    final Replacing rules;
    private final Map<String, String> placeholders;
    private final BoundGetters<List<BoundColumn>> bindings;

    public ReplacedTable(Sql sql, TargetTable target, ReplaceOptions options) {
        this.sql = sql;
        this.target = target;
        this.options = options;
        this.rules = target.dialect().replacing();
        this.key = target.key(options.table().key());
        if (target.table().uniqueKeys().stream().noneMatch(key::containsAll)) {
            throw new BadDataException("The table %s has no unique key on %s, which a replace needs."
                    .formatted(name(), options.table().key()));
        }
        this.placeholders = rules.placeholders(sql, target.table());
        this.bindings = new BoundGetters<>(options.table().type(), this::bind);
    }

    private List<BoundColumn> bind(List<Getter> getters) {
        List<BoundColumn> fields =
                BoundColumn.bind(getters, target, options.table().omitted());
        for (TableColumn column : key) {
            if (!BoundColumn.columnsOf(fields).contains(column)) {
                throw new BadDataException("The items lack " + column.name() + ", a key column of " + name() + ".");
            }
        }
        return fields;
    }

    /** Cuts a chunk into runs of items that give the same columns. */
    void forEachRun(List<?> items, BoundGetters.Run<List<BoundColumn>> run) throws SQLException {
        bindings.forEachRun(new ChunkRows(items.toArray(), 0, items.size()), run);
    }

    String name() {
        return target.table().name();
    }

    String sqlName() {
        return target.table().quotedName();
    }

    /** The table in a {@code from}, under the name by which a filter may know it. */
    String alias() {
        return target.dialect().quote(name());
    }

    String quoted(TableColumn column) {
        return target.dialect().quote(column.name());
    }

    String listOf(List<TableColumn> columns) {
        return columns.stream().map(this::quoted).collect(joining(", "));
    }

    /** A condition that a row of this table has the key of the staged row {@code s}. */
    String sameKey(String other) {
        return key.stream()
                .map(this::quoted)
                .map(name -> other + "." + name + " = s." + name)
                .collect(joining(" and "));
    }

    String placeholder(TableColumn column) {
        return Objects.requireNonNull(placeholders.get(column.name()));
    }

    /** Of the given columns, those that an update sets. Equal keys can be stored differently, as {@code a} and {@code A}. */
    List<TableColumn> changeable(List<TableColumn> given) {
        return given.stream()
                .filter(column -> column.filling() != TableColumn.Filling.IDENTITY)
                .filter(column -> !key.contains(column)
                        || column.javaType() == String.class
                        || column.javaType() == BigDecimal.class)
                .toList();
    }

    /** A value of this column, as a {@link Condition} holds it. */
    record Typed(TableColumn column, @Nullable Object value) {}

    /** The rows that have this key. */
    Condition having(List<@Nullable Object> values) {
        Condition all = Condition.ALWAYS;
        for (int at = 0; at < key.size(); at++) {
            TableColumn column = key.get(at);
            Object value = values.get(at);
            all = all.and(
                    value == null
                            ? Condition.of(quoted(column) + " is null")
                            : new Condition(
                                    quoted(column) + " = " + placeholder(column), List.of(new Typed(column, value))));
        }
        return all;
    }

    long count(Condition rows) {
        return list(
                        rules.current("select count(*) from " + sqlName() + " where " + rows.text()),
                        rows.values(),
                        row -> row.getLong(1))
                .get(0);
    }

    <R> List<R> list(String query, List<@Nullable Object> values, Sql.Row<R> row) {
        return run(query, values, statement -> Catalog.all(statement.executeQuery(), row));
    }

    long update(String statement, List<@Nullable Object> values) {
        return run(statement, values, PreparedStatement::executeLargeUpdate);
    }

    @FunctionalInterface
    interface Use<R> {
        R of(PreparedStatement statement) throws SQLException;
    }

    <R> R run(String text, List<@Nullable Object> values, Use<R> use) {
        return sql.connected(text, connection -> {
            Writes writes = target.dialect().writes().through(connection);
            try (PreparedStatement statement = connection.prepareStatement(text)) {
                for (int at = 0; at < values.size(); at++) {
                    if (values.get(at) instanceof Typed typed) {
                        writes.bind(
                                statement, at + 1, typed.value(), typed.column().jdbcType());
                    } else {
                        writes.bind(statement, at + 1, values.get(at), Types.NULL);
                    }
                }
                return use.of(statement);
            }
        });
    }

    /** The step shows the key only if none of its columns is sensitive. */
    BadItemException refusal(String problem, List<?> keyValues) {
        String text = "Nothing in " + name() + " was replaced, since " + problem;
        String shown = keyValues.stream()
                .map(value -> BadValueException.show(String.valueOf(value)))
                .collect(joining(", "));
        return new BadItemException(0, text + ": (" + listOf(key) + ") = (" + shown + ").", text + ".", null);
    }

    /** The key that a result has in its first columns. */
    List<@Nullable Object> keyIn(ResultSet row) throws SQLException {
        List<@Nullable Object> values = new ArrayList<>();
        for (TableColumn column : key) {
            int place = values.size() + 1;
            Class<?> type = column.javaType();
            if (type == String.class) {
                values.add(row.getString(place));
            } else if (type == byte[].class) {
                values.add(row.getBytes(place));
            } else {
                values.add(Number.class.isAssignableFrom(type) ? row.getObject(place) : row.getObject(place, type));
            }
        }
        return values;
    }

    /** Alike for two keys that were read from one row. */
    static String textOf(List<@Nullable Object> key) {
        return StoredText.join(key.stream()
                .map(value -> value == null
                        ? ""
                        : "=" + (value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value))
                .toList());
    }
}
