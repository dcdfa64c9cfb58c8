package io.clusterboost.steps.internal.flow;

import io.clusterboost.jdbc.internal.dialect.Sql;
import java.time.Duration;
import java.util.function.Supplier;

/**
 * Bounds how long a chunk's writes wait for a row that someone else has locked, since meanwhile the chunk keeps others
 * from the rows that it has. The error that results is transient, so the chunk rolls back and is tried again.
 */
record LockTimeout(Sql sql, Duration limit) {

    /** Call within the chunk's transaction. The session is left as it was found. */
    <T> T around(Supplier<T> work) {
        return sql.dialect().sessions().withLockTimeout(sql, limit, work);
    }
}
