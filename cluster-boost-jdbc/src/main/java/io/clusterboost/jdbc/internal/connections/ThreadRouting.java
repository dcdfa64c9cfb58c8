package io.clusterboost.jdbc.internal.connections;

import io.clusterboost.jdbc.internal.dialect.Dialect;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.jdbc.internal.dialect.Surroundings;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.springframework.dao.DataAccessException;

/** Finds data sources that choose their database or their rows by the calling thread, as one for several tenants may. */
public final class ThreadRouting {

    private static final String PLAIN_POOL = "com.zaxxer.hikari.HikariDataSource";

    /** Where a connection leads, and the variables that may decide which rows it sees. */
    public record Session(String database, Map<String, String> variables) {}

    private ThreadRouting() {}

    /**
     * Fails unless a worker, which has only the current {@link ThreadContext}, reaches the same database, schema, user
     * and {@link #variables} as this thread.
     *
     * @param user what would use the data source on other threads, to begin the message
     * @param remedy the call that names one database
     * @param statement the user's SQL, if there is any
     */
    public static void refuse(DataSource dataSource, String user, String remedy, String statement) {
        if (isPlain(dataSource)) {
            return;
        }
        Sql sql = new Sql(dataSource);
        Throwable cause = null;
        try {
            if (agree(sql, statement)) {
                return;
            }
        } catch (SQLException failure) {
            throw SqlErrors.translate("Connecting", null, failure);
        } catch (CompletionException failure) {
            if (failure.getCause() instanceof DataAccessException outage && SqlErrors.isTransient(outage)) {
                throw outage;
            }
            cause = failure.getCause();
        }
        throw new IllegalStateException(
                user + " works on threads of its own, where its data source leads elsewhere than on this one. Set the"
                        + " tenant on those threads with a parallel step's context(...), or name the tenant's own"
                        + " data source with " + remedy + ".",
                cause);
    }

    /** The session's variables that a row policy, a view, a function or the statement reads. */
    public static Map<String, String> variables(DataSource dataSource, String statement) {
        Sql sql = new Sql(dataSource);
        return isPlain(dataSource)
                ? Map.of()
                : sql.connected(
                        "look at the session",
                        connection -> sessionOf(sql, connection, statement).variables());
    }

    /** The database and the schema in which this thread finds its tables, the same at any address of the server. */
    public static String place(DataSource dataSource) {
        return new Sql(dataSource)
                .connected("look at the session", connection -> connection.getCatalog() + "." + connection.getSchema());
    }

    /** Tells apart all the places to which data sources lead on this node. */
    public static String address(DataSource dataSource) {
        return new Sql(dataSource).connected("look at the session", ThreadRouting::addressOf);
    }

    /** The session of this thread's transaction, if it has one. */
    public static Session session(DataSource dataSource) {
        Sql sql = new Sql(dataSource);
        return sql.connected("look at the session", connection -> sessionOf(sql, connection, ""));
    }

    /** False too if the test fails on such a thread, as it may for lack of a tenant. */
    public static boolean holdsOnWorker(Supplier<Boolean> test) {
        try {
            return onWorker(test);
        } catch (CompletionException failure) {
            if (failure.getCause() instanceof RuntimeException outage && SqlErrors.isTransient(outage)) {
                throw outage;
            }
            return false;
        }
    }

    /** Whether it is a pool with nothing round it, whose connections are all alike. */
    public static boolean isPlain(DataSource dataSource) {
        return dataSource.getClass().getName().equals(PLAIN_POOL);
    }

    private static boolean agree(Sql sql, String statement) throws SQLException {
        Session here;
        try (Connection connection = sql.dataSource().getConnection()) {
            here = sessionOf(sql, connection, statement);
            if (!here.variables().isEmpty()) {
                // Held meanwhile, or the other thread might get this connection with its variables still set.
                return here.equals(onAnotherThread(sql, statement));
            }
        }
        return here.equals(onAnotherThread(sql, statement));
    }

    private static Session onAnotherThread(Sql sql, String statement) {
        return onWorker(() -> sql.connected("connect", connection -> sessionOf(sql, connection, statement)));
    }

    private static <T> T onWorker(Supplier<T> look) {
        ThreadContext context = ThreadContext.current();
        Executor bare = task -> new Thread(null, task, "cluster-boost-probe", 0, false).start();
        return CompletableFuture.supplyAsync(() -> context.call(look::get), bare)
                .join();
    }

    private static Session sessionOf(Sql sql, Connection connection, String statement) throws SQLException {
        Surroundings surroundings = Dialect.of(connection.getMetaData()).surroundings();
        return new Session(addressOf(connection), surroundings.variables(sql, connection, statement));
    }

    private static String addressOf(Connection connection) throws SQLException {
        DatabaseMetaData about = connection.getMetaData();
        return String.join("\n", about.getURL(), about.getUserName(), connection.getCatalog(), connection.getSchema());
    }
}
