package io.clusterboost.writers;

import java.util.List;
import java.util.stream.Stream;

/**
 * What a user asked of a {@link TableWriter}, in the user's own spelling.
 *
 * @param key the columns that tell whether a row exists; empty for the table's own key
 * @param omitted properties or keys that are not written
 */
record TableSettings(String table, Class<?> type, Mode mode, List<String> key, List<String> omitted) {

    enum Mode {
        INSERT,
        UPSERT,
        INSERT_OR_IGNORE
    }

    static TableSettings inserting(String table, Class<?> type) {
        return new TableSettings(table, type, Mode.INSERT, List.of(), List.of());
    }

    TableSettings in(Mode newMode, String... newKey) {
        return new TableSettings(table, type, newMode, List.of(newKey), omitted);
    }

    TableSettings without(String... names) {
        return new TableSettings(
                table,
                type,
                mode,
                key,
                Stream.concat(omitted.stream(), Stream.of(names)).toList());
    }
}
