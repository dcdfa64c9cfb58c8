package io.clusterboost.writers.internal.route;

import java.util.List;
import java.util.stream.Stream;

/**
 * What a user asked of a {@code TableWriter}, in the user's own spelling.
 *
 * @param key the columns that tell whether a row exists; empty for the table's own key
 * @param omitted properties or keys that are not written
 */
public record TableOptions(String table, Class<?> type, Mode mode, List<String> key, List<String> omitted) {

    public enum Mode {
        INSERT,
        UPSERT,
        INSERT_OR_IGNORE
    }

    public static TableOptions inserting(String table, Class<?> type) {
        return new TableOptions(table, type, Mode.INSERT, List.of(), List.of());
    }

    public TableOptions in(Mode newMode, String... newKey) {
        return new TableOptions(table, type, newMode, List.of(newKey), omitted);
    }

    public TableOptions without(String... names) {
        return new TableOptions(
                table,
                type,
                mode,
                key,
                Stream.concat(omitted.stream(), Stream.of(names)).toList());
    }
}
