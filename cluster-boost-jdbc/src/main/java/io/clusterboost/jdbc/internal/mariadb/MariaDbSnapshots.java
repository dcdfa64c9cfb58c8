package io.clusterboost.jdbc.internal.mariadb;

import static io.clusterboost.jdbc.internal.dialect.Snapshots.execute;
import static io.clusterboost.jdbc.internal.dialect.Snapshots.texts;

import io.clusterboost.jdbc.internal.dialect.ErrorKind;
import io.clusterboost.jdbc.internal.dialect.Snapshots;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.jdbc.internal.dialect.Undo;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * InnoDB's snapshot, which a transaction takes with its first read. It keeps the tables that it has read locked against
 * schema changes. A named lock tells other sessions which one it is.
 */
final class MariaDbSnapshots implements Snapshots.InSession {

    private static final int LOCK_WAIT_TIMEOUT = 1205;
    private static final int TABLE_CHANGED = 1412;

    private static final String WITHOUT_TRANSACTIONS = """
            select concat('the table ', table_name, ' has the engine ', engine) from information_schema.tables
            where table_schema = coalesce(nullif(?, ''), database()) and table_name = ?
              and engine in (select engine from information_schema.engines where transactions = 'NO')""";

    @Override
    public Optional<String> obstacle(Connection connection, Rows rows) throws SQLException {
        for (String spelled : rows.tables()) {
            String name = spelled.replaceAll("[`\"]", "");
            int dot = name.indexOf('.');
            List<String> found = texts(
                    connection, WITHOUT_TRANSACTIONS, name.substring(0, Math.max(0, dot)), name.substring(dot + 1));
            if (!found.isEmpty()) {
                return Optional.of(found.get(0));
            }
        }
        return Optional.empty();
    }

    @Override
    public Held begin(Connection connection, String name, Rows rows) throws SQLException {
        Undo isolation = Snapshots.isolate(connection, Connection.TRANSACTION_REPEATABLE_READ);
        Undo silence = MariaDb.set(connection, Map.of("wait_timeout", "" + SILENT_SECONDS));
        Undo named = lockAndName(connection, name, rows);
        return new Held() {
            /** A driver that has connected again by itself is in another session. */
            @Override
            public boolean stands() throws SQLException {
                return !texts(connection, "select 1 from dual where is_used_lock(?) = connection_id()", name)
                        .isEmpty();
            }

            @Override
            public Undo allowSilence() throws SQLException {
                return MariaDb.set(connection, Map.of("wait_timeout", "86400"));
            }

            @Override
            public boolean isEndedBy(SQLException failure) {
                return failure.getErrorCode() == TABLE_CHANGED;
            }

            @Override
            public void close() throws SQLException {
                isolation.close();
                silence.close();
                named.close();
            }
        };
    }

    /** Seeing other users' sessions takes a privilege. Queueing as the application does takes none. */
    @Override
    public boolean endIfInTheWay(Connection connection, String name, Rows rows) throws SQLException {
        Undo patience = MariaDb.set(connection, Map.of("lock_wait_timeout", "1"));
        try (patience) {
            touch(connection, rows);
            return false;
        } catch (SQLException failure) {
            if (failure.getErrorCode() != LOCK_WAIT_TIMEOUT) {
                throw failure;
            }
            return kill(connection, name);
        }
    }

    @Override
    public void end(Connection connection, String name) throws SQLException {
        kill(connection, name);
    }

    /** Under any stricter isolation the statement would lock the rows that it reads. */
    @Override
    public void copy(Connection connection, String table, Query query, Rows rows) throws SQLException {
        Undo isolation = Snapshots.isolate(connection, Connection.TRANSACTION_READ_COMMITTED);
        try (isolation) {
            Undo named = lockAndName(connection, table, rows);
            try (named) {
                query.between(
                                "create table " + table + " (" + ROW_NUMBER
                                        + " bigint not null auto_increment primary key) engine = InnoDB as ",
                                "")
                        .runOn(connection);
            }
        }
    }

    @Override
    public List<String> indexing(String table, String order) {
        return order.isEmpty() ? List.of() : List.of("create index cb_key on " + table + " (" + order + ")");
    }

    /** In this order, since a session that is itself waiting for a schema change is not in its way. */
    private static Undo lockAndName(Connection connection, String name, Rows rows) throws SQLException {
        touch(connection, rows);
        texts(connection, "select get_lock(?, 0)", name);
        return () -> texts(connection, "select release_lock(?)", name);
    }

    /** Not every query can be a subquery. What else is wrong with one shows when it is read. */
    private static void touch(Connection connection, Rows rows) throws SQLException {
        try {
            rows.touch().runOn(connection);
        } catch (SQLException failure) {
            if (SqlErrors.isTransient(failure)) {
                throw failure;
            }
        }
    }

    private static boolean kill(Connection connection, String name) throws SQLException {
        String session = texts(connection, "select is_used_lock(?)", name).get(0);
        try {
            if (!session.isEmpty()) {
                execute(connection, "kill connection " + Long.parseLong(session));
            }
        } catch (SQLException failure) {
            if (!ErrorKind.NO_SUCH_SESSION.fits(failure)) {
                throw failure;
            }
        }
        return !session.isEmpty();
    }
}
