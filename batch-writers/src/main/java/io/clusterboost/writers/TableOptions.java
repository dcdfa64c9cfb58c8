package io.clusterboost.writers;

import java.util.List;
import java.util.stream.Stream;

/**
 * What a user asked of a {@link TableWriter}, in the user's own spelling.
 *
 * @param key the columns that tell whether a row exists; empty for the table's own key
 * @param omitted properties or keys that are not written
 */
record TableOptions(String table, Class<?> type, Mode mode, List<String> key, List<String> omitted) {

    enum Mode {
        INSERT,
        UPSERT,
        INSERT_OR_IGNORE
    }

    static TableOptions inserting(String table, Class<?> type) {
        return new TableOptions(table, type, Mode.INSERT, List.of(), List.of());
    }

    TableOptions in(Mode newMode, String... newKey) {
        return new TableOptions(table, type, newMode, List.of(newKey), omitted);
    }

    TableOptions without(String... names) {
        return new TableOptions(
                table,
                type,
                mode,
                key,
                Stream.concat(omitted.stream(), Stream.of(names)).toList());
    }
}
