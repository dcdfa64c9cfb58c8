package io.clusterboost.jdbc.internal.connections;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.ToIntFunction;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.support.JdbcUtils;
import org.springframework.util.ClassUtils;

/**
 * Connections that are held for as long as a step runs. They are opened beside a HikariCP pool, so that workers and the
 * application keep all of it. Any other data source lends only as many as it can spare. Thread-safe.
 */
public final class SideConnections implements AutoCloseable {

    private static final boolean HAS_HIKARI =
            ClassUtils.isPresent("com.zaxxer.hikari.HikariDataSource", SideConnections.class.getClassLoader());

    /** For each pool, so that any number of jobs leaves the server connections for others. */
    private static final int MOST_BESIDE = 16;

    /** Connecting takes longer than all the rest of a small step. */
    private static final Duration KEPT_IDLE = Duration.ofSeconds(10);

    private static final int CHECK_SECONDS = 2;

    private record Idle(DataSource pool, Connection connection, long since) {}

    private final ToIntFunction<DataSource> spare;
    private final Map<DataSource, Semaphore> roomBeside = Collections.synchronizedMap(new WeakHashMap<>());
    private final Map<DataSource, Semaphore> roomWithin = Collections.synchronizedMap(new WeakHashMap<>());
    private final Deque<Idle> idle = new ConcurrentLinkedDeque<>();
    private volatile boolean closed;

    /** @param spare how many connections a data source can do without */
    public SideConnections(ToIntFunction<DataSource> spare) {
        this.spare = spare;
    }

    /** The way to the database that the data source leads to on this thread. Its sessions may lack what a wrapper sets. */
    public Route toDatabaseOf(DataSource dataSource) throws SQLException {
        Optional<DataSource> pool = HAS_HIKARI ? HikariConnections.poolBehind(dataSource) : Optional.empty();
        return pool.map(found ->
                        new Route(found, true, roomBeside.computeIfAbsent(found, any -> new Semaphore(MOST_BESIDE))))
                .orElseGet(() -> within(dataSource, dataSource));
    }

    /**
     * The way to sessions that see the same rows as the data source's own.
     *
     * @param pool the data source as the application has it, which the other may wrap
     */
    public Route toSessionsOf(DataSource dataSource, DataSource pool) throws SQLException {
        return ThreadRouting.isPlain(dataSource) ? toDatabaseOf(dataSource) : within(dataSource, pool);
    }

    private Route within(DataSource dataSource, DataSource pool) {
        return new Route(
                ThreadContext.current().bind(dataSource),
                false,
                roomWithin.computeIfAbsent(pool, any -> new Semaphore(spare.applyAsInt(pool))));
    }

    @Override
    public void close() {
        closed = true;
        idle.forEach(this::retire);
    }

    private void retire(Idle kept) {
        if (idle.remove(kept)) {
            JdbcUtils.closeConnection(kept.connection());
        }
    }

    /** Opens connections to one database, from any thread. */
    public final class Route {

        private final DataSource dataSource;
        private final boolean beside;
        private final Semaphore room;

        private Route(DataSource dataSource, boolean beside, Semaphore room) {
            this.dataSource = dataSource;
            this.beside = beside;
            this.room = room;
        }

        /** A connection to keep, with auto-commit off. Empty if too many are kept already. */
        public Optional<Lent> keep() throws SQLException {
            if (!room.tryAcquire()) {
                return Optional.empty();
            }
            try {
                return Optional.of(lend(room));
            } catch (SQLException | RuntimeException failure) {
                room.release();
                throw failure;
            }
        }

        /** The same for a moment's work, for which there is always room. */
        public Lent borrow() throws SQLException {
            return lend(null);
        }

        private Lent lend(@Nullable Semaphore taken) throws SQLException {
            Connection connection = beside ? idleOrNew() : dataSource.getConnection();
            try {
                return new Lent(this, connection, taken);
            } catch (SQLException failure) {
                JdbcUtils.closeConnection(connection);
                throw failure;
            }
        }

        private Connection idleOrNew() throws SQLException {
            for (Idle kept : List.copyOf(idle)) {
                if (kept.pool().equals(dataSource) && idle.remove(kept)) {
                    if (kept.connection().isValid(CHECK_SECONDS)) {
                        return kept.connection();
                    }
                    JdbcUtils.closeConnection(kept.connection());
                }
            }
            return HikariConnections.openBeside(dataSource, Duration.ZERO);
        }

        private void takeBack(Connection connection) throws SQLException {
            if (!beside) {
                connection.close();
                return;
            }
            Idle kept = new Idle(dataSource, connection, System.nanoTime());
            idle.addFirst(kept);
            CompletableFuture.delayedExecutor(KEPT_IDLE.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
                    .execute(() -> retire(kept));
            if (closed) {
                retire(kept);
            }
        }
    }

    /** A connection until it is closed, which rolls it back and never fails. For one thread at a time. */
    public static final class Lent implements AutoCloseable {

        private final Route route;
        private final Connection connection;
        private final @Nullable Semaphore room;
        private final boolean autoCommit;
        private final int networkTimeout;
        private boolean returned;

        private Lent(Route route, Connection connection, @Nullable Semaphore room) throws SQLException {
            this.route = route;
            this.connection = connection;
            this.room = room;
            this.autoCommit = connection.getAutoCommit();
            this.networkTimeout = connection.getNetworkTimeout();
            connection.setAutoCommit(false);
            // A wrapper may have begun a transaction.
            connection.commit();
        }

        public Connection connection() {
            return connection;
        }

        /** Ends the session, whatever state it is in. */
        public void discard() {
            if (!returned) {
                abort();
                leave();
            }
        }

        @Override
        public void close() {
            if (returned) {
                return;
            }
            try {
                connection.rollback();
                connection.setAutoCommit(autoCommit);
                connection.setNetworkTimeout(Runnable::run, networkTimeout);
                route.takeBack(connection);
            } catch (SQLException broken) {
                abort();
            }
            leave();
        }

        private void abort() {
            try (connection) {
                connection.abort(Runnable::run);
                // A pool learns that a connection is broken only from an error.
                connection.createStatement().close();
            } catch (SQLException expected) {
                // It is closed, which is all that was wanted.
            }
        }

        private void leave() {
            returned = true;
            if (room != null) {
                room.release();
            }
        }
    }
}
