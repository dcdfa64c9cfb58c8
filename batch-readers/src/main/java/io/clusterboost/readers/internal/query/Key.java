package io.clusterboost.readers.internal.query;

import io.clusterboost.jdbc.internal.dialect.Dialect;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.BadValueException;
import io.clusterboost.mapping.internal.convert.Conversions;
import io.clusterboost.mapping.internal.text.StoredText;
import io.clusterboost.mapping.internal.wire.WireRow;
import io.clusterboost.readers.Range;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.SqlParameterValue;

/**
 * The columns that order the rows. A key's value is the one column's value, or an array of several; a position is its
 * text. Values are only ever compared in SQL, where the collation is known.
 *
 * @param parts empty where the rows have no order to resume by
 * @param declaredUnique whether the catalog rules out two rows with one key
 */
public record Key(Dialect dialect, List<Part> parts, boolean declaredUnique) {

    /** An unproven column is declared not null, and may hold nulls all the same. */
    public record Part(ResultColumn column, boolean descending, boolean unproven) {}

    public boolean exists() {
        return !parts.isEmpty();
    }

    /** Whether ranges can be worked out from the least and the greatest key alone. */
    public boolean isNumber() {
        if (parts.size() != 1) {
            return false;
        }
        Class<?> type = parts.get(0).column().type();
        return type == Long.class || type == Integer.class || type == BigDecimal.class;
    }

    Key reversed() {
        return new Key(
                dialect,
                parts.stream()
                        .map(part -> new Part(part.column(), !part.descending(), part.unproven()))
                        .toList(),
                declaredUnique);
    }

    /** The leading columns alone, of which the catalog promises nothing. */
    public Key first(int columns) {
        return new Key(dialect, parts.subList(0, columns), false);
    }

    /** The declared length of each column that holds text or bytes. */
    List<Integer> textLengths() {
        return parts.stream()
                .map(Part::column)
                .filter(column -> column.type() == String.class || column.type() == byte[].class)
                .map(ResultColumn::size)
                .toList();
    }

    String quoted(Part part) {
        return dialect.quote(part.column().name());
    }

    public String columns() {
        return join(this::quoted);
    }

    public String orderBy() {
        return " order by " + order();
    }

    String order() {
        return join(part -> quoted(part) + (part.descending() ? " desc" : ""));
    }

    /** The key as messages name it. */
    public String names() {
        return join(part -> part.column().name() + (part.descending() ? " desc" : ""));
    }

    /** Changes whenever positions would mean something else. */
    public String signature() {
        return names() + " as " + join(part -> part.column().type().getSimpleName());
    }

    /** Reads the key from the columns at these indexes. */
    public Object read(ResultSet row, int[] at) throws SQLException {
        if (at.length == 1) {
            return read(row, at, 0);
        }
        Object[] values = new Object[at.length];
        for (int part = 0; part < at.length; part++) {
            values[part] = read(row, at, part);
        }
        return values;
    }

    /** Reads the key from a query that selects {@link #columns}. */
    public Object read(ResultSet row) throws SQLException {
        return read(row, IntStream.rangeClosed(1, parts.size()).toArray());
    }

    private Object read(ResultSet row, int[] at, int part) throws SQLException {
        ResultColumn column = parts.get(part).column();
        Object value;
        try {
            value = column.read(row, at[part]);
        } catch (SQLException | BadValueException failure) {
            // A row that can still be read as text has a value that the Java type lacks, such as a zero date.
            throw unfit(column, row.getString(at[part]), failure);
        }
        if (value == null) {
            throw unfit(column, row.getString(at[part]), null);
        }
        return value;
    }

    /** Reads the key from the fields at these indexes, which count from 1. */
    public Object read(WireRow row, int[] at) {
        if (at.length == 1) {
            return read(row, at, 0);
        }
        Object[] values = new Object[at.length];
        for (int part = 0; part < at.length; part++) {
            values[part] = read(row, at, part);
        }
        return values;
    }

    private Object read(WireRow row, int[] at, int part) {
        ResultColumn column = parts.get(part).column();
        Object value = row.value(at[part] - 1);
        if (value == null || value.getClass() != column.type()) {
            throw unfit(column, Objects.toString(value, null), null);
        }
        return value;
    }

    /** One column's part of a key's value; null if the key does not have the column. */
    public @Nullable Object partOf(Object value, String column) {
        for (int at = 0; at < parts.size(); at++) {
            if (parts.get(at).column().name().equals(column)) {
                return parts.size() == 1 ? value : ((Object[]) value)[at];
            }
        }
        return null;
    }

    private static BadDataException unfit(ResultColumn column, @Nullable String text, @Nullable Exception cause) {
        String message = "The key column " + column.name()
                + (text == null
                        ? " holds a null."
                        : " holds a value that is no " + column.type().getSimpleName()
                                + ". Read a query with another key, or with none.");
        return cause == null ? new BadDataException(message) : new BadDataException(message, cause);
    }

    public String position(Object value) {
        return StoredText.join(texts(value));
    }

    public String describe(Object value) {
        List<String> texts = texts(value);
        return IntStream.range(0, parts.size())
                .mapToObj(part -> parts.get(part).column().name() + " = " + shown(part, texts.get(part)))
                .collect(Collectors.joining(", "));
    }

    private String shown(int part, String text) {
        Class<?> type = parts.get(part).column().type();
        return type == String.class || type == byte[].class ? BadValueException.show(text) : text;
    }

    private List<String> texts(Object value) {
        return (parts.size() == 1 ? List.of(value) : List.of((Object[]) value))
                .stream()
                        .map(each ->
                                each instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : each.toString())
                        .toList();
    }

    public Clause within(Range range) {
        Clause after = range.after() == null ? Clause.NONE : compare(range.after(), true);
        return after.and(range.through() == null ? Clause.NONE : compare(range.through(), false));
    }

    /** The rows after the position, or else those up to and including it. */
    private Clause compare(String position, boolean after) {
        List<Object> values = values(position);
        int last = parts.size() - 1;
        boolean oneDirection = parts.stream().map(Part::descending).distinct().count() == 1;
        if (last > 0 && oneDirection && dialect.reads().comparesRows()) {
            String sign = sign(parts.get(0), after, !after);
            return Clause.of("(" + columns() + ")" + sign + "(" + join(part -> "?") + ")", values.toArray());
        }
        // a >= ? and (a > ? or ...) leaves the first column a plain range, which every optimizer puts on the index.
        Clause clause = test(last, values, after, !after);
        for (int part = last - 1; part >= 0; part--) {
            Clause decided = test(part, values, after, false).then(" or ").then(clause);
            clause = test(part, values, after, true).and(decided.between("(", ")"));
        }
        return clause;
    }

    private Clause test(int index, List<Object> values, boolean after, boolean orEqual) {
        Part part = parts.get(index);
        return Clause.of(quoted(part) + sign(part, after, orEqual) + placeholder(part.column()), values.get(index));
    }

    private String placeholder(ResultColumn column) {
        return column.type() == String.class ? dialect.reads().textPlaceholder(column.jdbcType()) : "?";
    }

    private static String sign(Part part, boolean after, boolean orEqual) {
        return (after != part.descending() ? " >" : " <") + (orEqual ? "= " : " ");
    }

    List<Object> values(String position) {
        List<Object> values = new ArrayList<>();
        for (String text : StoredText.split(position)) {
            values.add(value(parts.get(values.size()).column(), text));
        }
        return values;
    }

    private Object value(ResultColumn column, String text) {
        if (column.type() == Long.class || column.type() == Integer.class) {
            return Long.valueOf(text);
        }
        if (column.type() != String.class) {
            return dialect.reads()
                    .keyParameter(
                            Conversions.between(String.class, column.type()).apply(text));
        }
        return new SqlParameterValue(dialect.reads().textParameterType(column.jdbcType()), column.typeName(), text);
    }

    private String join(Function<Part, String> text) {
        return parts.stream().map(text).collect(Collectors.joining(", "));
    }
}
