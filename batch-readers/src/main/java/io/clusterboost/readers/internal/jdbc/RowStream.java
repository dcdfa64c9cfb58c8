package io.clusterboost.readers.internal.jdbc;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;

/** A running query whose rows become items, by one route or another. */
interface RowStream extends AutoCloseable {

    /** As the report names it. */
    String route();

    /** Says how many rows are about to be read. */
    default void expect(int rows) throws SQLException {}

    boolean next() throws SQLException;

    /** Of the current row; null where rows have none. */
    @Nullable
    Object key() throws SQLException;

    /** The current row's item, or a {@code BadRow}. Rows are numbered from 0. */
    Object item(@Nullable Object key, long number) throws SQLException;

    DataAccessException translate(SQLException failure);

    /** Closes before the last row. */
    void abandon();

    @Override
    void close();
}
