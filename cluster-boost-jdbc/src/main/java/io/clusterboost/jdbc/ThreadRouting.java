package io.clusterboost.jdbc;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import javax.sql.DataSource;
import org.springframework.dao.DataAccessException;

/** Finds data sources that choose their database by the calling thread, as one for several tenants may. */
public final class ThreadRouting {

    private static final String PLAIN_POOL = "com.zaxxer.hikari.HikariDataSource";

    private ThreadRouting() {}

    /**
     * Fails unless a thread with no context reaches the same database, schema and user as this one.
     *
     * @param user what would use the data source on other threads, to begin the message
     * @param remedy the call that names one database
     */
    public static void refuse(DataSource dataSource, String user, String remedy) {
        if (dataSource.getClass().getName().equals(PLAIN_POOL)) {
            return;
        }
        String here = destination(dataSource);
        Executor bare = task -> new Thread(null, task, "cluster-boost-probe", 0, false).start();
        Throwable cause = null;
        try {
            if (here.equals(CompletableFuture.supplyAsync(() -> destination(dataSource), bare)
                    .join())) {
                return;
            }
        } catch (CompletionException failure) {
            if (failure.getCause() instanceof DataAccessException outage && SqlErrors.isTransient(outage)) {
                throw outage;
            }
            cause = failure.getCause();
        }
        throw new IllegalStateException(
                user
                        + " works on threads of its own, where its data source leads elsewhere than on this one. Name the tenant's own data source with "
                        + remedy + ".",
                cause);
    }

    private static String destination(DataSource dataSource) {
        try (Connection connection = dataSource.getConnection()) {
            DatabaseMetaData about = connection.getMetaData();
            return String.join(
                    "\n", about.getURL(), about.getUserName(), connection.getCatalog(), connection.getSchema());
        } catch (SQLException failure) {
            throw SqlErrors.translate("Connecting", null, failure);
        }
    }
}
