package io.clusterboost.jdbc.internal.connections;

import io.clusterboost.jdbc.internal.dialect.ErrorKind;
import io.clusterboost.jdbc.internal.dialect.Sessions;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;

/**
 * Frees a row from a transaction whose client is frozen or cut off, which no server time-out does.
 *
 * <p>A fenced transaction begins by updating its guard row, so the session to end is the one that holds that row.
 * PostgreSQL names it in the row's {@code xmax}. Elsewhere the update stores the session's id, and an uncommitted read
 * finds it. The table needs the columns {@code revision}, which every such update raises, and {@code session_id}.
 */
public final class RowLocks {

    private static final Log log = LogFactory.getLog(RowLocks.class);

    private record Mark(long revision, long session) {}

    private final Sql sql;
    private final String table;
    private final String key;
    private final AtomicBoolean grantLogged = new AtomicBoolean();

    /** @param key the condition, with placeholders, that selects one row */
    public RowLocks(Sql sql, String table, String key) {
        this.sql = sql;
        this.table = table;
        this.key = key;
    }

    /** The assignments that the guard row's update must include. */
    public String mark() {
        return "revision = revision + 1, session_id = "
                + sql.dialect().sessions().id();
    }

    /**
     * Ends the session that holds the row, unless the row has moved on from this revision. Without the right to do so
     * it logs the grant, once, and leaves the caller to wait.
     */
    public void endHolder(long revision, @Nullable Object... keyValues) {
        try {
            Sessions sessions = sql.dialect().sessions();
            Optional<String> byRow = sessions.endingHolderOf(table + " where " + key + " and revision = " + revision);
            if (byRow.isPresent()) {
                sql.list(byRow.get(), row -> row.getBoolean(1), keyValues);
            } else if (sessions.ending(0).isPresent()) {
                endMarked(sessions, revision, keyValues);
            }
        } catch (DataAccessException refusal) {
            if (SqlErrors.isTransient(refusal)) {
                throw refusal;
            }
            if (!grantLogged.getAndSet(true)) {
                log.warn("A takeover waits for a session that holds a row of %s, and may not end it (%s). It needs: %s"
                        .formatted(
                                table,
                                refusal.getMostSpecificCause().getMessage(),
                                sql.dialect().sessions().grantToEnd()));
            }
        }
    }

    private void endMarked(Sessions sessions, long revision, @Nullable Object[] keyValues) {
        String query = "select revision, session_id from " + table + " where " + key;
        Sql.Row<Mark> mark = row -> new Mark(row.getLong(1), row.getLong(2));
        sql.connected(query, connection -> {
            int isolation = connection.getTransactionIsolation();
            connection.setTransactionIsolation(Connection.TRANSACTION_READ_UNCOMMITTED);
            List<Mark> uncommitted;
            try {
                uncommitted = sql.list(connection, query, mark, keyValues);
            } finally {
                connection.setTransactionIsolation(isolation);
            }
            boolean held = uncommitted.stream().anyMatch(each -> each.revision() > revision)
                    && sql.list(connection, query, mark, keyValues).stream()
                            .anyMatch(each -> each.revision() == revision);
            if (held) {
                try (Statement statement = connection.createStatement()) {
                    statement.execute(
                            sessions.ending(uncommitted.get(0).session()).orElseThrow());
                } catch (SQLException failure) {
                    if (!ErrorKind.NO_SUCH_SESSION.fits(failure)) {
                        throw failure;
                    }
                }
            }
            return held;
        });
    }
}
