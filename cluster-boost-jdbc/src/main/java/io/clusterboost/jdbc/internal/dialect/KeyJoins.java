package io.clusterboost.jdbc.internal.dialect;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How a database joins a list of keys to a table, so that it compares them by its own rules and says which one matched. */
public class KeyJoins {

    /** The column that holds a key's number in the list, from 1. */
    public static final String NUMBER = "cb_key_no";

    /**
     * A column that keys are matched with.
     *
     * @param type the class of the keys' values: {@code Long} for any integer
     * @param collation empty unless {@link #collationOf} has asked for it
     */
    public record Match(String quoted, Class<?> type, int jdbcType, String typeName, String collation) {}

    /** A table of the keys, and the values of its placeholders. */
    public record Keys(String table, List<Object> values) {}

    private final Reads reads;
    private final String fromNothing;

    /** @param fromNothing what a {@code select} of constants needs after them */
    public KeyJoins(Reads reads, String fromNothing) {
        this.reads = reads;
        this.fromNothing = fromNothing;
    }

    /** How many keys of this many columns fit in one statement, beside the user's own parameters. */
    public int mostKeys(int columns) {
        return Math.max(1, 1000 / columns);
    }

    /** An aggregate that gives the collation of a text column, where a key has to be given the same. */
    public Optional<String> collationOf(String column) {
        return Optional.empty();
    }

    /** False for a value that no column can hold, and that the database would refuse to compare. */
    public boolean mayMatch(Object value) {
        return true;
    }

    /** Each key has a value for each column, and none is null. */
    public Keys table(List<Match> columns, List<List<Object>> keys) {
        String rest = IntStream.rangeClosed(2, keys.size())
                .mapToObj(number -> " union all select " + number + ", " + placeholders(columns) + fromNothing)
                .collect(Collectors.joining());
        String first = list(columns, index -> placeholder(columns.get(index)) + " " + name(index));
        return selected("select 1 " + NUMBER + ", " + first + fromNothing + rest, keys);
    }

    /** Holds where the column equals the keys' column at this index. */
    public String condition(Match column, int index) {
        return column.quoted() + " = " + name(index);
    }

    protected static String name(int index) {
        return "cb_key_" + index;
    }

    /** For a query that has a placeholder for each value of each key. */
    protected final Keys selected(String query, List<List<Object>> keys) {
        return new Keys(
                "(" + query + ") cb_keys",
                keys.stream().flatMap(List::stream).map(reads::keyParameter).toList());
    }

    protected final String placeholders(List<Match> columns) {
        return list(columns, index -> placeholder(columns.get(index)));
    }

    /** The keys as one array for each column, so that the statement is the same for any number of them. */
    protected static Keys unnested(
            List<Match> columns,
            List<List<Object>> keys,
            Function<Match, String> arrayType,
            BiFunction<Match, Stream<Object>, Object> array) {
        return new Keys(
                "unnest(%s) with ordinality cb_keys (%s, %s)"
                        .formatted(
                                list(columns, index -> "cast(? as " + arrayType.apply(columns.get(index)) + ")"),
                                list(columns, KeyJoins::name),
                                NUMBER),
                IntStream.range(0, columns.size())
                        .mapToObj(index ->
                                array.apply(columns.get(index), keys.stream().map(key -> key.get(index))))
                        .toList());
    }

    private String placeholder(Match column) {
        return column.type() == String.class ? reads.textPlaceholder(column.jdbcType()) : "?";
    }

    protected static String list(List<Match> columns, IntFunction<String> text) {
        return IntStream.range(0, columns.size()).mapToObj(text).collect(Collectors.joining(", "));
    }
}
