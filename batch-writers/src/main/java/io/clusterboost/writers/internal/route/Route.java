package io.clusterboost.writers.internal.route;

import io.clusterboost.writers.internal.values.ChunkRows;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.OptionalInt;

/** One way to get rows into the database. Thread-safe. */
public interface Route {

    /** Throws a {@code BadItemException} if a value cannot take the type of its column. */
    void write(Connection connection, ChunkRows rows) throws SQLException;

    /** How it writes these rows, in words that follow "written by" in the report. */
    default String name(ChunkRows rows) {
        return "JDBC";
    }

    /** Whether the route works on this connection, which may be wrapped, or set up in a way that rules it out. */
    default boolean serves(Connection connection) throws SQLException {
        return true;
    }

    /** Whether {@link #rowIn} can be counted on, so that no savepoint is needed to search for a bad row. */
    default boolean namesBadRows() {
        return false;
    }

    /** Which of the rows, counted from 0, the error is about. */
    default OptionalInt rowIn(SQLException error) {
        return OptionalInt.empty();
    }
}
