package io.clusterboost.jdbc.internal.mariadb;

import io.clusterboost.jdbc.internal.dialect.KeyJoins;
import io.clusterboost.jdbc.internal.dialect.Reads;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sends keys as a list of rows, and compares text in the column's collation rather than the connection's. */
final class MariaDbKeyJoins extends KeyJoins {

    /** A statement that the server prepares has at most 65,535 parameters. */
    private static final int MOST_VALUES = 20_000;

    private static final int MOST_PLACES = 38;
    private static final int MOST_DECLARED_PLACES = 30;
    /** Of a time or a UUID as text. */
    private static final int LONGEST_OTHER = 40;

    private final String rowWord;

    /** @param rowWord what stands before each row after {@code values} */
    MariaDbKeyJoins(Reads reads, String rowWord) {
        super(reads, "");
        this.rowWord = rowWord;
    }

    @Override
    public int mostKeys(int columns) {
        return MOST_VALUES / columns;
    }

    @Override
    public Optional<String> collationOf(String column) {
        return Optional.of("collation(max(" + column + "))");
    }

    @Override
    public boolean mayMatch(Object value) {
        return !(value instanceof BigDecimal number)
                || number.stripTrailingZeros().scale() <= MOST_PLACES;
    }

    /**
     * A first row of nulls gives the columns their types. Where MariaDB prepares the statement, it would otherwise cut
     * each key to the length of the first.
     */
    @Override
    public Keys table(List<Match> columns, List<List<Object>> keys) {
        String types = list(
                columns,
                index -> "cast(null as %s) %s"
                        .formatted(typeOf(columns.get(index), keys.stream().map(key -> key.get(index))), name(index)));
        String values = placeholders(columns);
        String rows = IntStream.rangeClosed(1, keys.size())
                .mapToObj(number -> rowWord + "(" + number + ", " + values + ")")
                .collect(Collectors.joining(", "));
        return selected("select 0 " + NUMBER + ", " + types + " union all values " + rows, keys);
    }

    private static String typeOf(Match column, Stream<Object> values) {
        Class<?> type = column.type();
        if (type == Long.class) {
            // As "signed", a null would be a 32-bit integer.
            return "decimal(19, 0)";
        }
        if (type == Double.class || type == Float.class) {
            return "double";
        }
        if (type == BigDecimal.class) {
            return "decimal(65, " + Math.min(MOST_DECLARED_PLACES, most(values, value -> ((BigDecimal) value).scale()))
                    + ")";
        }
        if (type == byte[].class) {
            return "binary(" + most(values, value -> ((byte[]) value).length) + ")";
        }
        return "char(" + (type == String.class ? most(values, value -> ((String) value).length()) : LONGEST_OTHER)
                + ")";
    }

    private static int most(Stream<Object> values, ToIntFunction<Object> size) {
        return values.mapToInt(size).reduce(0, Math::max);
    }

    /** A character that the column's set lacks becomes a question mark, which must not match a real one. */
    @Override
    public String condition(Match column, int index) {
        String collation = column.collation();
        if (!collation.contains("_")) {
            return super.condition(column, index);
        }
        String charset = collation.substring(0, collation.indexOf('_'));
        String converted = "convert(%s using %s)".formatted(name(index), charset);
        String equal = "%s = %s collate %s".formatted(column.quoted(), converted, collation);
        return charset.equals("utf8mb4")
                ? equal
                : "%s and hex(convert(%s using utf8mb4)) = hex(convert(%s using utf8mb4))"
                        .formatted(equal, converted, name(index));
    }
}
