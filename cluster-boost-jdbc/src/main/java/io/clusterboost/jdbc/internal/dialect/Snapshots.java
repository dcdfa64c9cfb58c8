package io.clusterboost.jdbc.internal.dialect;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.ArgumentPreparedStatementSetter;

/**
 * How a database keeps one point in time for many queries, and how it stores one in a table. The sessions of a snapshot
 * carry its name, which has only letters, digits and underscores. They come with auto-commit off.
 */
public interface Snapshots {

    /** The column that numbers the rows of a work table. */
    String ROW_NUMBER = "cb_row";

    /** The server ends a session that holds a snapshot and has been silent for so long, as on a frozen node. */
    int SILENT_SECONDS = 15;

    /** A statement with the values of its placeholders. */
    record Query(String text, List<@Nullable Object> values) {

        public Query between(String before, String after) {
            return new Query(before + text + after, values);
        }

        public void runOn(Connection connection) throws SQLException {
            try (PreparedStatement statement = connection.prepareStatement(text)) {
                new ArgumentPreparedStatementSetter(values.toArray()).setValues(statement);
                statement.execute();
            }
        }
    }

    /** What is read. Asking may cost a look at the catalog. */
    interface Rows {

        /** A query that takes the same locks as reading does, and gives no row. */
        Query touch();

        /** The tables and views behind the rows, as SQL spells them. Some may be other words. */
        Set<String> tables();

        String usersSql();
    }

    /** A database whose sessions can share a snapshot. It lasts while any holder of it does. */
    interface Shared extends Snapshots {

        /** Takes a new snapshot in this transaction. */
        void begin(Connection connection, String name) throws SQLException;

        /** Has this transaction read under a holder's snapshot. False, and to be rolled back, if that holder is gone. */
        boolean join(Connection connection, String name, String holder, boolean streamed) throws SQLException;

        /** Makes a transaction that has begun or joined the snapshot a holder, and gives the id to join it by. */
        String hold(Connection connection, String name) throws SQLException;

        /** The ids of all holders, in one order for all who ask. */
        List<String> holders(Connection connection, String name) throws SQLException;

        /** A table that this transaction has just read, and whose rows of that time are no longer to be had. */
        Optional<String> replacedTable(Connection connection) throws SQLException;
    }

    /** A database in which only the session that took a snapshot can read it. */
    interface InSession extends Snapshots {

        /** A snapshot, of which closing leaves the session as it was found. */
        interface Held extends Undo {

            /** Whether it still stands. Asking keeps the session from being silent. */
            boolean stands() throws SQLException;

            /** Whether the query that has just run has read the tables as they were. */
            default boolean sawSameTables() throws SQLException {
                return true;
            }

            /** For a streamed query, during which the session cannot be asked anything. */
            default Undo allowSilence() throws SQLException {
                return Undo.NOTHING;
            }

            /** Whether this error, which is not a transient one, means that the snapshot is of no more use. */
            default boolean isEndedBy(SQLException failure) {
                return false;
            }
        }

        /** Why these rows have no snapshot; empty if they have. */
        default Optional<String> obstacle(Connection connection, Rows rows) throws SQLException {
            return Optional.empty();
        }

        Held begin(Connection connection, String name, Rows rows) throws SQLException;
    }

    /**
     * Ends the sessions of this name that another has been waiting for since a second ago. Call on another connection
     * than theirs, or on a holder's.
     *
     * @return whether that is the end of the snapshot
     */
    boolean endIfInTheWay(Connection connection, String name, Rows rows) throws SQLException;

    /** Ends all other sessions of this name, as far as the user may. */
    void end(Connection connection, String name) throws SQLException;

    /**
     * Creates a table with the query's rows of one point in time, numbered in their order, and locks none of them. The
     * session carries the table's name meanwhile.
     */
    void copy(Connection connection, String table, Query query, Rows rows) throws SQLException;

    /** The statements that make that table quick to page through by these columns, or by its numbers if there are none. */
    List<String> indexing(String table, String order);

    static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** The first column of each row. */
    static List<String> texts(Connection connection, String query, String... values) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(query)) {
            new ArgumentPreparedStatementSetter(values).setValues(statement);
            return Catalog.all(statement.executeQuery(), Surroundings::text);
        }
    }

    /** Gives the session's next transactions this isolation level. */
    static Undo isolate(Connection connection, int level) throws SQLException {
        int before = connection.getTransactionIsolation();
        connection.rollback();
        connection.setTransactionIsolation(level);
        return () -> {
            connection.rollback();
            connection.setTransactionIsolation(before);
        };
    }
}
