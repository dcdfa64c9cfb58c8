package io.clusterboost.admin.internal.web;

import io.clusterboost.jdbc.internal.connections.LeaseDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;

/** Tells a database that is away from a pool that has no connection to give, by connecting beside the pool. Thread-safe. */
public final class DatabaseCheck {

    public enum State {
        ANSWERS,
        POOL_EXHAUSTED,
        SILENT
    }

    private static final int VALIDATION_SECONDS = 5;

    /** A pool that answers as soon as this spares the database a new connection. */
    private static final long HEAD_START_MILLIS = 250;

    private final Probe throughPool;
    private final Probe besidePool;

    DatabaseCheck(DataSource pool) {
        this.throughPool = new Probe("database-probe", () -> answers(pool));
        this.besidePool = new Probe("database-probe-beside-pool", () -> answersBeside(pool));
    }

    /** Returns within two seconds. */
    public State state() {
        CompletableFuture<Boolean> pooled = throughPool.ask();
        if (pooled.copy()
                .completeOnTimeout(false, HEAD_START_MILLIS, TimeUnit.MILLISECONDS)
                .join()) {
            return State.ANSWERS;
        }
        CompletableFuture<Boolean> direct = besidePool.ask();
        if (pooled.join()) {
            return State.ANSWERS;
        }
        return direct.join() ? State.POOL_EXHAUSTED : State.SILENT;
    }

    private static boolean answersBeside(DataSource pool) {
        try (LeaseDataSource beside = new LeaseDataSource(pool, Duration.ofSeconds(VALIDATION_SECONDS))) {
            return LeaseDataSource.connectsBeside(pool) && answers(beside);
        } catch (SQLException closed) {
            return false;
        }
    }

    private static boolean answers(DataSource dataSource) {
        try (Connection connection = dataSource.getConnection()) {
            return connection.isValid(VALIDATION_SECONDS);
        } catch (SQLException outage) {
            return false;
        }
    }
}
