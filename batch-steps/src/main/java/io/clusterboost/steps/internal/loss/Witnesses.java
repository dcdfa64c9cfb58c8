package io.clusterboost.steps.internal.loss;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.Table;
import io.clusterboost.jdbc.internal.dialect.Writes;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.internal.convert.Conversions;
import io.clusterboost.mapping.internal.text.StoredText;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A few rows that a table was seen to hold after a commit. If all of them are gone, it has lost rows, whatever has
 * filled it since.
 *
 * @param salt empty if each row is given by its values, and else by one hash of them
 * @param columns those that identify a row
 */
record Witnesses(String salt, List<String> columns, List<List<String>> rows) {

    static final int MOST = 8;

    /** The types whose text means the same in every session. */
    private static final Set<Class<?>> PLAIN_TYPES = Set.of(
            Long.class, Integer.class, BigDecimal.class, String.class, UUID.class, LocalDate.class, byte[].class);

    static boolean isPlain(TableColumn column) {
        return PLAIN_TYPES.contains(column.javaType());
    }

    static Witnesses withKeys(List<TableColumn> key, List<? extends List<?>> keys) {
        return new Witnesses(
                "",
                names(key),
                keys.stream()
                        .map(values -> values.stream().map(Witnesses::text).toList())
                        .toList());
    }

    /** The rows with the greatest keys, which are the newest where the database numbers them. */
    static Witnesses lastIn(Sql sql, Table table, List<TableColumn> key) {
        List<String> quoted = quoted(table, names(key));
        String query = "select %s from %s order by %s desc"
                .formatted(String.join(", ", quoted), table.quotedName(), String.join(" desc, ", quoted));
        return withKeys(key, sql.list(query + table.dialect().slice(0, MOST), row -> {
            List<Object> values = new ArrayList<>();
            for (TableColumn column : key) {
                int at = values.size() + 1;
                values.add(column.javaType() == byte[].class ? row.getBytes(at) : row.getString(at));
            }
            return values;
        }));
    }

    /** For values that may not be stored. A scan finds these rows again soon, since they are the first that it meets. */
    static Optional<Witnesses> firstIn(Sql sql, Table table, List<TableColumn> columns) {
        String salt = UUID.randomUUID().toString();
        return digest(table, salt, names(columns))
                .map(digest -> new Witnesses(
                        salt,
                        names(columns),
                        sql.list(
                                "select " + digest + " from " + table.quotedName() + first(table, MOST),
                                row -> List.of(row.getString(1)))));
    }

    static Witnesses decode(String text) {
        List<List<String>> parts =
                StoredText.split(text).stream().map(StoredText::split).toList();
        return new Witnesses(parts.get(0).get(0), parts.get(1), parts.subList(2, parts.size()));
    }

    String encode() {
        return StoredText.join(Stream.concat(Stream.of(List.of(salt), columns), rows.stream())
                .map(StoredText::join)
                .toList());
    }

    /** Rows that can no longer be looked for, since a column has gone or changed its type, do not count as gone. */
    boolean areGone(Sql sql, Table table) {
        List<TableColumn> found = columns.stream()
                .flatMap(name ->
                        table.columns().stream().filter(column -> column.name().equals(name)))
                .toList();
        if (found.size() < columns.size()) {
            return false;
        }
        try {
            return rows.isEmpty() || !(salt.isEmpty() ? anyByKey(sql, table, found) : anyByDigest(sql, table));
        } catch (BadDataException otherType) {
            return false;
        }
    }

    private boolean anyByKey(Sql sql, Table table, List<TableColumn> key) {
        String one = "(" + String.join(" = ? and ", quoted(table, columns)) + " = ?)";
        String query = anyWhere(table, String.join(" or ", Collections.nCopies(rows.size(), one)));
        return sql.connected(query, connection -> {
            Writes writes = table.dialect().writes().through(connection);
            try (PreparedStatement statement = connection.prepareStatement(query)) {
                for (int at = 0; at < rows.size() * key.size(); at++) {
                    TableColumn column = key.get(at % key.size());
                    String text = rows.get(at / key.size()).get(at % key.size());
                    Object value =
                            Conversions.between(String.class, column.javaType()).apply(text);
                    writes.bind(statement, at + 1, value, column.jdbcType());
                }
                try (ResultSet row = statement.executeQuery()) {
                    return row.next();
                }
            }
        });
    }

    private boolean anyByDigest(Sql sql, Table table) {
        String hashes = String.join(", ", Collections.nCopies(rows.size(), "?"));
        String condition = digest(table, salt, columns).orElseThrow() + " in (" + hashes + ")";
        return sql.first(
                        anyWhere(table, condition),
                        row -> true,
                        rows.stream().flatMap(List::stream).toArray())
                .isPresent();
    }

    private static String anyWhere(Table table, String condition) {
        return "select 1 from " + table.quotedName() + " where " + condition + first(table, 1);
    }

    private static String first(Table table, int rows) {
        return table.dialect().surroundings().anyOrder() + table.dialect().slice(0, rows);
    }

    private static Optional<String> digest(Table table, String salt, List<String> columns) {
        List<String> values = new ArrayList<>(quoted(table, columns));
        values.add("'" + UUID.fromString(salt) + "'");
        return table.dialect().surroundings().digestOf(values);
    }

    private static String text(Object value) {
        return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value.toString();
    }

    private static List<String> quoted(Table table, List<String> columns) {
        return columns.stream().map(table.dialect()::quote).toList();
    }

    private static List<String> names(List<TableColumn> columns) {
        return columns.stream().map(TableColumn::name).toList();
    }
}
