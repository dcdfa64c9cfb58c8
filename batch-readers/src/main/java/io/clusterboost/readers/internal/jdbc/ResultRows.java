package io.clusterboost.readers.internal.jdbc;

import io.clusterboost.readers.internal.query.OpenQuery;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;

/** The rows of a prepared statement, through the driver's getters. */
record ResultRows(OpenQuery query, RowReader reader) implements RowStream {

    @Override
    public String route() {
        return "JDBC";
    }

    @Override
    public void expect(int rows) throws SQLException {
        query.fetchSize(rows);
    }

    @Override
    public boolean next() throws SQLException {
        return query.rows().next();
    }

    @Override
    public @Nullable Object key() throws SQLException {
        return reader.key(query.rows());
    }

    @Override
    public Object item(@Nullable Object key, long number) throws SQLException {
        return reader.read(query.rows(), key, number);
    }

    @Override
    public DataAccessException translate(SQLException failure) {
        return query.translate(failure);
    }

    @Override
    public void abandon() {
        query.abandon(reader.selection.dialect());
    }

    @Override
    public void close() {
        query.close();
    }
}
