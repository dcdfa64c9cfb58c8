package io.clusterboost.jdbc.internal.dialect;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** How a database's sessions wait for locks, keep savepoints and are ended. */
public class Sessions {

    public Sessions() {}

    /** Bounds the work's waits for locked rows. Call within a transaction; the session is left as it was found. */
    public <T> T withLockTimeout(Sql sql, Duration limit, Supplier<T> work) {
        return work.get();
    }

    /**
     * Statements that run this DDL, and give up if its table stays locked for about a second. Run all of them on one
     * connection, also after one has failed. H2 and Oracle give up by themselves.
     */
    public List<String> withShortLockWait(String ddl) {
        return List.of(ddl);
    }

    /** Whether a savepoint costs something until it is released. Some databases cannot release one at all. */
    public boolean releasesSavepoints() {
        return false;
    }

    /** Whether the rollback that has just run met a table that cannot roll back. */
    public boolean rollbackLeftWrites(Connection connection) throws SQLException {
        return false;
    }

    /** An expression for the number by which {@link #ending} knows this session. */
    public String id() {
        return "0";
    }

    /** The statement that ends the session of this number; empty if no uncommitted read can find that number. */
    public Optional<String> ending(long id) {
        return Optional.empty();
    }

    /** A query that ends the session that has locked these rows, where the rows themselves name it. */
    public Optional<String> endingHolderOf(String tableAndCondition) {
        return Optional.empty();
    }

    /** What a user needs in order to end another's session. */
    public String grantToEnd() {
        return "an administrator to end the session";
    }

    protected static long millis(Duration limit) {
        return Math.max(1, limit.toMillis());
    }

    protected static <T> T withSetting(Sql sql, String current, String assignment, long value, Supplier<T> work) {
        long before = sql.first("select " + current, row -> row.getLong(1)).orElseThrow();
        sql.update(assignment + value);
        try {
            return work.get();
        } finally {
            sql.update(assignment + before);
        }
    }
}
