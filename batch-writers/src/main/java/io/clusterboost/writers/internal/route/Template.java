package io.clusterboost.writers.internal.route;

import io.clusterboost.writers.internal.values.ChunkRows;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A statement whose middle part may be repeated, once for each row.
 *
 * @param row empty if the statement takes one row only
 * @param parameters what the placeholders of one row stand for
 * @param distinct fields whose values must not repeat within one statement
 */
public record Template(String head, String row, String tail, List<BoundColumn> parameters, List<BoundColumn> distinct) {

    private static final String VALUES = "values";

    public static Template singleRow(String statement, List<BoundColumn> parameters) {
        return new Template(statement, "", "", parameters, List.of());
    }

    boolean repeats() {
        return !row.isEmpty();
    }

    public boolean hasOnlyParameters() {
        return row.matches("\\([?,\\s]+\\)")
                && head.stripTrailing().toLowerCase(Locale.ROOT).endsWith(VALUES);
    }

    /** The statement with an array in place of each of the row's parameters, for PostgreSQL. */
    String sqlForArrays() {
        String insert = head.stripTrailing();
        return insert.substring(0, insert.length() - VALUES.length()) + "select "
                + String.join(", ", Collections.nCopies(parameters.size(), "unnest(?)")) + tail;
    }

    /** The index of the first row that repeats the {@link #distinct} values of one before it. */
    int endOfDistinct(ChunkRows rows) {
        if (distinct.isEmpty()) {
            return rows.to();
        }
        Set<@Nullable Object> seen = new HashSet<>();
        seen.add(keyOf(rows.item(rows.from())));
        return rows.endOfRun(item -> seen.add(keyOf(item)));
    }

    private @Nullable Object keyOf(Object item) {
        return distinct.size() == 1
                ? distinct.get(0).getter().from(item)
                : distinct.stream().map(field -> field.getter().from(item)).toList();
    }

    String sql(int rows) {
        return head + String.join(",", Collections.nCopies(rows, row)) + tail;
    }
}
