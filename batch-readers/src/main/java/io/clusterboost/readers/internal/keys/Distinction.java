package io.clusterboost.readers.internal.keys;

import io.clusterboost.jdbc.internal.columns.KeyColumn;
import io.clusterboost.mapping.internal.shape.ColumnNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * What a source can say about a key of the table that its rows are written to.
 *
 * @param carried by column of that key, the source's column that must be written to it. Rows for which that holds
 *     have distinct keys. Empty if there is doubt.
 * @param doubt why two rows might have one key
 * @param lacking whether the doubt is only that the source has no such columns
 */
public record Distinction(Map<String, String> carried, String doubt, boolean lacking) {

    /** A column of the source's key, with the {@link io.clusterboost.jdbc.internal.columns.Equality#rule} by which it compares. */
    public record Part(String name, Class<?> type, String rule) {}

    /** Of a source that one worker reads in any case. */
    public static final Distinction UNDIVIDED = doubting("");

    static Distinction of(Map<String, String> carried) {
        return new Distinction(carried, "", false);
    }

    static Distinction doubting(String why) {
        return new Distinction(Map.of(), why, false);
    }

    public static Distinction unproved(String source, List<KeyColumn> key, boolean lacking) {
        return new Distinction(
                Map.of(), "nothing shows that " + source + " has each " + names(key) + " only once", lacking);
    }

    static String names(List<KeyColumn> key) {
        return key.stream().map(KeyColumn::name).collect(Collectors.joining(", ", "(", ")"));
    }

    /**
     * For a source with a key of its own, which serves if all of it goes into the target's key.
     *
     * @param columns all that the source has
     * @param renamed whether a processor may write a value under another name
     */
    public static Distinction byKey(
            String source, List<String> columns, List<Part> own, List<KeyColumn> key, boolean renamed) {
        List<String> names = key.stream().map(KeyColumn::name).toList();
        List<KeyColumn> unknown = new ArrayList<>(key);
        unknown.removeIf(column -> ColumnNames.indexOf(column.name(), columns) >= 0);
        Distinction unproved = unproved(source, key, unknown.size() == key.size());
        Map<String, String> carried = new LinkedHashMap<>();
        for (Part part : own) {
            int index = ColumnNames.indexOf(part.name(), names);
            Optional<KeyColumn> target = index >= 0
                    ? Optional.of(key.get(index))
                    : unknown.stream()
                            .filter(column -> renamed && !carried.containsKey(column.name()))
                            .filter(column -> column.equality().keepsApart(part.type(), part.rule()))
                            .findFirst();
            if (target.isEmpty()) {
                return unproved;
            }
            if (!target.get().equality().keepsApart(part.type(), part.rule())) {
                return doubting("the target may take two values of " + part.name() + " in " + source + " for equal");
            }
            carried.put(target.get().name(), part.name());
        }
        return carried.isEmpty() ? unproved : of(carried);
    }
}
