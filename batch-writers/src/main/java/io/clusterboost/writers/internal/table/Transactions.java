package io.clusterboost.writers.internal.table;

import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Makes a chunk's writes part of one transaction: the thread's, or else one of their own. */
public final class Transactions {

    @FunctionalInterface
    public interface Work {
        void on(Connection connection) throws SQLException;
    }

    private Transactions() {}

    public static void within(DataSource dataSource, String target, Work work) {
        try {
            if (TransactionSynchronizationManager.hasResource(dataSource)) {
                onThreadsConnection(dataSource, work);
            } else {
                try (Connection connection = dataSource.getConnection()) {
                    commit(connection, work);
                }
            }
        } catch (SQLException failure) {
            throw SqlErrors.translate("Writing to " + target, null, failure);
        }
    }

    /** Makes several writers share a transaction. */
    public static void around(DataSource dataSource, Runnable work) {
        if (TransactionSynchronizationManager.hasResource(dataSource)) {
            work.run();
        } else {
            new TransactionTemplate(new JdbcTransactionManager(dataSource)).executeWithoutResult(status -> work.run());
        }
    }

    private static void onThreadsConnection(DataSource dataSource, Work work) throws SQLException {
        Connection connection = DataSourceUtils.getConnection(dataSource);
        try {
            // Another resource's transaction binds a connection to the thread too, but never commits it.
            if (connection.getAutoCommit()) {
                commit(connection, work);
            } else {
                work.on(connection);
            }
        } finally {
            DataSourceUtils.releaseConnection(connection, dataSource);
        }
    }

    private static void commit(Connection connection, Work work) throws SQLException {
        boolean autoCommit = connection.getAutoCommit();
        connection.setAutoCommit(false);
        try {
            work.on(connection);
            connection.commit();
        } catch (SQLException | RuntimeException | Error failure) {
            try {
                connection.rollback();
                connection.setAutoCommit(autoCommit);
            } catch (SQLException broken) {
                failure.addSuppressed(broken);
            }
            throw failure;
        }
        connection.setAutoCommit(autoCommit);
    }
}
