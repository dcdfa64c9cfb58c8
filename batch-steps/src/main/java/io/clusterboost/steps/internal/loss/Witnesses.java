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
import java.util.Comparator;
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
 * @param key the columns whose values are kept, so that an index finds the rows
 * @param hashed the columns of which only a hash is kept
 * @param rows for each, the values of the key, and then the hash if there is one
 */
record Witnesses(List<String> key, List<String> hashed, String salt, List<List<String>> rows) {

    static final int MOST = 8;

    /** The types whose text means the same in every session. */
    private static final Set<Class<?>> PLAIN_TYPES = Set.of(
            Long.class, Integer.class, BigDecimal.class, String.class, UUID.class, LocalDate.class, byte[].class);

    static boolean isPlain(TableColumn column) {
        return PLAIN_TYPES.contains(column.javaType());
    }

    static Witnesses withKeys(List<TableColumn> key, List<? extends List<?>> keys) {
        return new Witnesses(
                names(key),
                List.of(),
                UUID.randomUUID().toString(),
                keys.stream().map(Witnesses::texts).toList());
    }

    /**
     * The rows with the greatest keys, which are the newest where the database numbers them. After a truncate it gives
     * those numbers again, so one more column is hashed: the one that differs most, since that is no changing status.
     */
    static Witnesses lastIn(Sql sql, Table table, List<TableColumn> key) {
        String order = " order by " + String.join(" desc, ", quoted(table, names(key))) + " desc"
                + table.dialect().slice(0, MOST);
        boolean numbered = key.stream().anyMatch(column -> column.filling() == TableColumn.Filling.IDENTITY);
        return table.columns().stream()
                .filter(column -> numbered && isPlain(column) && !key.contains(column))
                .limit(MOST)
                .flatMap(column -> select(sql, table, key, List.of(column), order).stream())
                .max(Comparator.comparingLong(Witnesses::distinctHashes))
                .or(() -> select(sql, table, key, List.of(), order))
                .orElseThrow();
    }

    /** For values that may not be stored. A scan finds these rows again soon, since they are the first that it meets. */
    static Optional<Witnesses> firstIn(Sql sql, Table table, List<TableColumn> columns) {
        return columns.isEmpty() ? Optional.empty() : select(sql, table, List.of(), columns, first(table, MOST));
    }

    /** Empty if that takes a hash which the database cannot give. */
    private static Optional<Witnesses> select(
            Sql sql, Table table, List<TableColumn> key, List<TableColumn> hashed, String which) {
        String salt = UUID.randomUUID().toString();
        List<String> selected = expressions(table, names(key), names(hashed), salt);
        if (!hashed.isEmpty() && selected.size() == key.size()) {
            return Optional.empty();
        }
        List<List<String>> rows =
                sql.list("select " + String.join(", ", selected) + " from " + table.quotedName() + which, row -> {
                    List<Object> values = new ArrayList<>();
                    for (int at = 0; at < selected.size(); at++) {
                        boolean bytes = at < key.size() && key.get(at).javaType() == byte[].class;
                        values.add(bytes ? row.getBytes(at + 1) : row.getString(at + 1));
                    }
                    return texts(values);
                });
        return Optional.of(new Witnesses(names(key), names(hashed), salt, rows));
    }

    static Witnesses decode(String text) {
        List<List<String>> parts =
                StoredText.split(text).stream().map(StoredText::split).toList();
        return new Witnesses(parts.get(0), parts.get(1), parts.get(2).get(0), parts.subList(3, parts.size()));
    }

    String encode() {
        return StoredText.join(Stream.concat(Stream.of(key, hashed, List.of(salt)), rows.stream())
                .map(StoredText::join)
                .toList());
    }

    /** Rows that can no longer be looked for, since a column has gone or changed its type, do not count as gone. */
    boolean areGone(Sql sql, Table table) {
        List<String> present = names(table.columns());
        if (!present.containsAll(key) || !present.containsAll(hashed)) {
            return false;
        }
        try {
            return rows.isEmpty()
                    || !isAnyIn(
                            sql,
                            table,
                            key.stream()
                                    .map(present::indexOf)
                                    .map(table.columns()::get)
                                    .toList());
        } catch (BadDataException otherType) {
            return false;
        }
    }

    /** False for those that have no key, since they may be older rows. */
    boolean areAllIn(Sql sql, Table table) {
        return !key.isEmpty()
                && rows.stream().noneMatch(row -> new Witnesses(key, hashed, salt, List.of(row)).areGone(sql, table));
    }

    private boolean isAnyIn(Sql sql, Table table, List<TableColumn> columns) {
        String one = "(" + String.join(" = ? and ", expressions(table, key, hashed, salt)) + " = ?)";
        // A text of its own, or the server would reuse a plan from when the table was small, and scan it.
        String query = "select /* " + UUID.fromString(salt) + " */ 1 from " + table.quotedName() + " where "
                + String.join(" or ", Collections.nCopies(rows.size(), one)) + first(table, 1);
        return sql.connected(query, connection -> {
            Writes writes = table.dialect().writes().through(connection);
            try (PreparedStatement statement = connection.prepareStatement(query)) {
                int place = 0;
                for (List<String> row : rows) {
                    for (int at = 0; at < columns.size(); at++) {
                        Object value = Conversions.between(
                                        String.class, columns.get(at).javaType())
                                .apply(row.get(at));
                        writes.bind(statement, ++place, value, columns.get(at).jdbcType());
                    }
                    if (!hashed.isEmpty()) {
                        statement.setString(++place, row.get(columns.size()));
                    }
                }
                try (ResultSet row = statement.executeQuery()) {
                    return row.next();
                }
            }
        });
    }

    private long distinctHashes() {
        return rows.stream().map(row -> row.get(key.size())).distinct().count();
    }

    private static List<String> expressions(Table table, List<String> key, List<String> hashed, String salt) {
        List<String> all = new ArrayList<>(quoted(table, key));
        if (!hashed.isEmpty()) {
            List<String> values = new ArrayList<>(quoted(table, hashed));
            values.add("'" + UUID.fromString(salt) + "'");
            table.dialect().surroundings().digestOf(values).ifPresent(all::add);
        }
        return all;
    }

    private static String first(Table table, int rows) {
        return table.dialect().surroundings().anyOrder() + table.dialect().slice(0, rows);
    }

    private static List<String> texts(List<?> values) {
        return values.stream()
                .map(value -> value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value.toString())
                .toList();
    }

    private static List<String> quoted(Table table, List<String> columns) {
        return columns.stream().map(table.dialect()::quote).toList();
    }

    private static List<String> names(List<TableColumn> columns) {
        return columns.stream().map(TableColumn::name).toList();
    }
}
