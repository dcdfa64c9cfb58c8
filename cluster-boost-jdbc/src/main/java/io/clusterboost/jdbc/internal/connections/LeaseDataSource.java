package io.clusterboost.jdbc.internal.connections;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.jdbc.datasource.AbstractDataSource;
import org.springframework.jdbc.support.JdbcUtils;
import org.springframework.util.ClassUtils;

/**
 * A few connections of its own for heartbeats, so that they never queue behind the application's work. Every wait is
 * bounded by one timeout: for a free connection, for a new one, and for the reply to a statement. Unlike a general
 * pool it never backs off, so all nodes are back together when the database is. Thread-safe.
 */
public final class LeaseDataSource extends AbstractDataSource implements AutoCloseable {

    /** The name of the optional bean that keeps leases in another database, or reaches it another way. */
    public static final String BEAN_NAME = "leaseDataSource";

    /** A connection, and when it was last known to work. */
    private record Kept(Connection connection, long checkedAt) {}

    private static final boolean HAS_HIKARI =
            ClassUtils.isPresent("com.zaxxer.hikari.HikariDataSource", LeaseDataSource.class.getClassLoader());

    private static final int MAX_CONNECTIONS = 3;

    /** A driver closes a connection that it finds broken, so a ping is needed only after a while. */
    private static final Duration TRUSTED_FOR = Duration.ofSeconds(5);

    private final Callable<Connection> opener;
    private final Duration timeout;
    private final Semaphore permits = new Semaphore(MAX_CONNECTIONS, true);
    private final Deque<Kept> idle = new ConcurrentLinkedDeque<>();
    private volatile boolean closed;

    /**
     * Connects when first asked. A HikariCP pool only lends its settings; from any other data source the connections
     * are borrowed and kept, and H2, whose driver takes a timeout only when it connects, needs one in its URL.
     */
    public LeaseDataSource(DataSource origin, Duration timeout) {
        this.opener = HAS_HIKARI ? () -> HikariConnections.openBeside(origin, timeout) : origin::getConnection;
        this.timeout = timeout;
    }

    /** Whether this origin only lends its settings, and none of its connections. */
    public static boolean connectsBeside(DataSource origin) throws SQLException {
        return HAS_HIKARI && HikariConnections.poolBehind(origin).isPresent();
    }

    /** The data source that holds leases: the bean named {@value #BEAN_NAME}, else the application's main one. */
    public static Optional<DataSource> origin(BeanFactory beans) {
        return beans.containsBean(BEAN_NAME)
                ? Optional.of(beans.getBean(BEAN_NAME, DataSource.class))
                : Optional.ofNullable(beans.getBeanProvider(DataSource.class).getIfAvailable());
    }

    @Override
    public Connection getConnection() throws SQLException {
        try {
            if (!permits.tryAcquire(timeout.toMillis(), TimeUnit.MILLISECONDS)) {
                throw unavailable("No lease connection came free within " + timeout.toMillis() + " ms", null);
            }
            try {
                return lend(idleOrNew());
            } catch (SQLException | InterruptedException | RuntimeException failure) {
                permits.release();
                throw failure;
            }
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
            throw unavailable("Interrupted while waiting for a lease connection", interruption);
        }
    }

    @Override
    public Connection getConnection(String username, String password) throws SQLException {
        throw new SQLFeatureNotSupportedException("Lease connections use the credentials of their origin");
    }

    @Override
    public void close() {
        closed = true;
        closeIdle();
    }

    private Kept idleOrNew() throws SQLException, InterruptedException {
        Kept kept = idle.pollFirst();
        if (kept != null) {
            Connection connection = kept.connection();
            if (!connection.isClosed() && System.nanoTime() - kept.checkedAt() < TRUSTED_FOR.toNanos()) {
                return kept;
            }
            if (connection.isValid(Math.toIntExact(Math.max(1, timeout.toSeconds())))) {
                return new Kept(connection, System.nanoTime());
            }
            JdbcUtils.closeConnection(connection);
            // What broke one connection has most likely broken the others.
            closeIdle();
        }
        return new Kept(open(), System.nanoTime());
    }

    /** JDBC's only login timeout is global to the JVM, so the attempt runs on a thread that can be abandoned. */
    private Connection open() throws SQLException, InterruptedException {
        CompletableFuture<Connection> opening = new CompletableFuture<>();
        Thread thread = new Thread(() -> openInto(opening), "lease-connect");
        thread.setDaemon(true);
        thread.start();
        try {
            return opening.orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS).get();
        } catch (ExecutionException failure) {
            throw failure.getCause() instanceof SQLException refusal
                    ? refusal
                    : unavailable(
                            "No connection to the database within " + timeout.toMillis() + " ms", failure.getCause());
        } catch (InterruptedException interruption) {
            if (!opening.cancel(false) && !opening.isCompletedExceptionally()) {
                JdbcUtils.closeConnection(opening.join());
            }
            throw interruption;
        }
    }

    private void openInto(CompletableFuture<Connection> opening) {
        Connection connection = null;
        try {
            connection = opener.call();
            connection.setAutoCommit(true);
            connection.setNetworkTimeout(Runnable::run, Math.toIntExact(timeout.toMillis()));
            if (opening.complete(connection)) {
                return;
            }
        } catch (Exception failure) {
            opening.completeExceptionally(failure);
        }
        JdbcUtils.closeConnection(connection);
    }

    private Connection lend(Kept kept) {
        AtomicBoolean returned = new AtomicBoolean();
        return (Connection) Proxy.newProxyInstance(
                LeaseDataSource.class.getClassLoader(),
                new Class<?>[] {Connection.class},
                (proxy, method, arguments) -> {
                    if (method.getName().equals("close")) {
                        if (returned.compareAndSet(false, true)) {
                            takeBack(kept);
                        }
                        return null;
                    }
                    try {
                        return method.invoke(kept.connection(), arguments);
                    } catch (InvocationTargetException failure) {
                        throw failure.getTargetException();
                    }
                });
    }

    private void takeBack(Kept kept) {
        idle.addFirst(kept);
        permits.release();
        if (closed) {
            closeIdle();
        }
    }

    private void closeIdle() {
        for (Kept each = idle.poll(); each != null; each = idle.poll()) {
            JdbcUtils.closeConnection(each.connection());
        }
    }

    private static SQLException unavailable(String reason, @Nullable Throwable cause) {
        return new SQLTransientConnectionException(reason, "08001", cause);
    }
}
