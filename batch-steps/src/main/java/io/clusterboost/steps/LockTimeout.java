package io.clusterboost.steps;

import io.clusterboost.jdbc.Sql;
import java.time.Duration;
import java.util.function.Supplier;

/**
 * Bounds how long a chunk's writes wait for a row that someone else has locked, since meanwhile the chunk keeps others
 * from the rows that it has. The error that results is transient, so the chunk rolls back and is tried again.
 */
record LockTimeout(Sql sql, Duration limit) {

    /** Call within the chunk's transaction. The session is left as it was found. */
    <T> T around(Supplier<T> work) {
        long millis = Math.max(1, limit.toMillis());
        return switch (sql.dialect()) {
            case POSTGRESQL -> {
                sql.update("set local lock_timeout = " + millis);
                yield work.get();
            }
            case MARIADB ->
                withSetting(
                        "@@innodb_lock_wait_timeout", "set innodb_lock_wait_timeout = ", (millis + 999) / 1000, work);
            case H2 -> withSetting("lock_timeout()", "set lock_timeout ", millis, work);
            case SQL_SERVER -> withSetting("@@lock_timeout", "set lock_timeout ", millis, work);
            // Oracle has no such setting for an update.
            case ORACLE -> work.get();
        };
    }

    private <T> T withSetting(String current, String assignment, long value, Supplier<T> work) {
        long before = sql.first("select " + current, row -> row.getLong(1)).orElseThrow();
        sql.update(assignment + value);
        try {
            return work.get();
        } finally {
            sql.update(assignment + before);
        }
    }
}
