package io.clusterboost.jdbc.internal.dialect;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.ArgumentPreparedStatementSetter;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.function.SingletonSupplier;

/**
 * Runs the statements of our own tables. A statement joins the thread's transaction on this data source if there is
 * one. Otherwise it commits by itself, also where the pool has auto-commit off, so that a process that freezes holds
 * no lock. Thread-safe.
 */
public final class Sql {

    /** Turns the current row into a value. */
    @FunctionalInterface
    public interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    @FunctionalInterface
    public interface Work<T> {
        T on(Connection connection) throws SQLException;
    }

    private final DataSource dataSource;
    private final Supplier<Dialect> dialect;
    private final int timeoutSeconds;

    public Sql(DataSource dataSource) {
        this(dataSource, SingletonSupplier.of(() -> Dialect.of(dataSource))::obtain, 0);
    }

    private Sql(DataSource dataSource, Supplier<Dialect> dialect, int timeoutSeconds) {
        this.dataSource = dataSource;
        this.dialect = dialect;
        this.timeoutSeconds = timeoutSeconds;
    }

    /** A copy whose statements the database cancels after this long, in whole seconds and at least one. */
    public Sql withTimeout(Duration timeout) {
        return new Sql(dataSource, dialect, Math.toIntExact(Math.max(1, timeout.toSeconds())));
    }

    public DataSource dataSource() {
        return dataSource;
    }

    public Dialect dialect() {
        return dialect.get();
    }

    /** Returns the number of rows that matched. */
    public int update(String statement, @Nullable Object... arguments) {
        return connected(statement, connection -> {
            try (PreparedStatement prepared = connection.prepareStatement(statement)) {
                bind(prepared, arguments);
                return prepared.executeUpdate();
            }
        });
    }

    /** Runs an insert or a {@code create}; false if the key or the name is there already. */
    public boolean insertIfAbsent(String statement, @Nullable Object... arguments) {
        try {
            update(statement, arguments);
            return true;
        } catch (DataAccessException failure) {
            if (SqlErrors.isAlreadyThere(failure)) {
                return false;
            }
            throw failure;
        }
    }

    /** Runs a statement that touches no row; false if the user lacks a right that it needs. */
    public boolean isAllowed(String probe) {
        try {
            return connected(probe, connection -> {
                try (PreparedStatement prepared = connection.prepareStatement(probe)) {
                    prepared.execute();
                    return true;
                }
            });
        } catch (DataAccessException failure) {
            if (SqlErrors.isDenied(failure)) {
                return false;
            }
            throw failure;
        }
    }

    public <T> List<T> list(String query, Row<T> row, @Nullable Object... arguments) {
        return connected(query, connection -> list(connection, query, row, arguments));
    }

    public <T> Optional<T> first(String query, Row<T> row, @Nullable Object... arguments) {
        return list(query, row, arguments).stream().findFirst();
    }

    public <T> List<T> list(Connection connection, String query, Row<T> row, @Nullable Object... arguments)
            throws SQLException {
        try (PreparedStatement prepared = connection.prepareStatement(query)) {
            bind(prepared, arguments);
            try (ResultSet rows = prepared.executeQuery()) {
                List<T> values = new ArrayList<>();
                while (rows.next()) {
                    values.add(row.read(rows));
                }
                return values;
            }
        }
    }

    public <T> T connected(String statement, Work<T> work) {
        try {
            if (TransactionSynchronizationManager.hasResource(dataSource)) {
                return joined(work);
            }
            try (Connection connection = dataSource.getConnection()) {
                return autoCommitted(connection, work);
            }
        } catch (SQLException failure) {
            throw SqlErrors.translate("SQL", statement, failure);
        }
    }

    private <T> T joined(Work<T> work) throws SQLException {
        Connection connection = DataSourceUtils.getConnection(dataSource);
        try {
            return work.on(connection);
        } finally {
            DataSourceUtils.releaseConnection(connection, dataSource);
        }
    }

    private static <T> T autoCommitted(Connection connection, Work<T> work) throws SQLException {
        if (connection.getAutoCommit()) {
            return work.on(connection);
        }
        connection.setAutoCommit(true);
        try {
            return work.on(connection);
        } finally {
            if (!connection.isClosed()) {
                connection.setAutoCommit(false);
            }
        }
    }

    private void bind(PreparedStatement prepared, @Nullable Object[] arguments) throws SQLException {
        if (timeoutSeconds > 0) {
            prepared.setQueryTimeout(timeoutSeconds);
        }
        new ArgumentPreparedStatementSetter(arguments).setValues(prepared);
    }
}
