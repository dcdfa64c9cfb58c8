package io.clusterboost.readers.internal.query;

import io.clusterboost.jdbc.internal.dialect.Dialect;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.BadValueException;
import io.clusterboost.mapping.internal.shape.ColumnNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Chooses the key from what the user named and what the catalog declares. */
public final class KeyChoice {

    private static final Pattern PART = Pattern.compile("(?is)\\s*\"?(.*?)\"?(?:\\s+(asc|desc))?\\s*");

    private KeyChoice() {}

    /**
     * The table's own key is added to the user's, which makes that unique and leaves its order alone. Whether the columns
     * are fit for paging is for {@link KeyCheck} to say.
     *
     * @param unproven the columns that the catalog declares not null, and that may hold nulls all the same
     */
    static Key choose(
            Dialect dialect,
            JdbcOptions options,
            List<ResultColumn> columns,
            List<ResultColumn> declared,
            Set<String> unproven) {
        List<Key.Part> parts = new ArrayList<>();
        BiConsumer<ResultColumn, Boolean> add = (column, descending) -> parts.add(
                new Key.Part(column.readFor(dialect, column.type()), descending, unproven.contains(column.name())));
        boolean descending = false;
        for (String text : options.key) {
            Matcher part = PART.matcher(text);
            descending = part.matches() && "desc".equalsIgnoreCase(part.group(2));
            add.accept(column(text, columns, options.describe()), descending);
        }
        for (ResultColumn column : declared) {
            if (parts.stream().noneMatch(part -> part.column().name().equals(column.name()))) {
                add.accept(column, descending);
            }
        }
        return new Key(dialect, List.copyOf(parts), !declared.isEmpty());
    }

    /** A key that begins with the group's columns, each in the direction that the user's key gives it. */
    public static List<String> grouped(List<String> group, List<String> key) {
        Map<String, String> parts = new LinkedHashMap<>();
        for (String text : Stream.concat(group.stream(), key.stream()).toList()) {
            Matcher part = PART.matcher(text);
            parts.put(ColumnNames.key(part.matches() ? part.group(1) : text), text);
        }
        return List.copyOf(parts.values());
    }

    private static ResultColumn column(String text, List<ResultColumn> columns, String input) {
        Matcher part = PART.matcher(text);
        List<String> names = columns.stream().map(ResultColumn::name).toList();
        int index = part.matches() ? ColumnNames.indexOf(part.group(1), names) : -1;
        // Names match without their dots, but e.id is not the column eid.
        if (index < 0 || (text.contains(".") && !names.get(index).contains("."))) {
            throw new BadDataException("The key '" + text + "' is not a column of " + input + ". Name one of "
                    + BadValueException.showAll(names) + ", with no table in front.");
        }
        return columns.get(index);
    }
}
