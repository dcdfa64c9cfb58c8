package io.clusterboost.readers.internal.query;

import io.clusterboost.jdbc.internal.dialect.Sql;

/**
 * A statement for one range of keys, as the step runs it.
 *
 * @param keys how many rows the range had a moment ago
 */
public record RangeSlice(Sql sql, Clause statement, long keys) {

    /** Runs in the thread's transaction, and returns the number of rows that were changed. */
    public int execute() {
        return sql.update(statement.text(), statement.values().toArray());
    }
}
