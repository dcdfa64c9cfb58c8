package io.clusterboost.jdbc;

import java.sql.SQLException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.PessimisticLockingFailureException;
import org.springframework.dao.TransientDataAccessResourceException;
import org.springframework.jdbc.UncategorizedSQLException;
import org.springframework.jdbc.support.SQLExceptionSubclassTranslator;
import org.springframework.transaction.TransactionSystemException;

/** Sorts database errors by what the caller should do next. Each test looks through the whole chain of causes. */
public final class SqlErrors {

    private static final int MAX_CAUSES = 30;

    /** PostgreSQL's shutdown, start-up, full house, time-outs and ended sessions; H2's closed session and database. */
    private static final Set<String> TRANSIENT_STATES = Set.of(
            "57P01", "57P02", "57P03", "57P05", "53300", "55P03", "57014", "25P03", "70100", "HYT00", "90067", "90098",
            "90121", "90131");

    /** MariaDB's lock wait, shutdown and killed connection, whose states say nothing. */
    private static final Set<Integer> TRANSIENT_CODES = Set.of(1205, 1053, 1927, 1180);

    /** A table, type, index or row of that name exists. */
    private static final Set<String> PRESENT_STATES = Set.of("42P07", "42710", "23505", "42S01", "42S11");

    /** The same from MariaDB (1061, 1062), Oracle (1, 955) and SQL Server (1913, 2627, 2714). */
    private static final Set<Integer> PRESENT_CODES = Set.of(1061, 1062, 955, 1913, 2627, 2714);

    /** A right is missing: PostgreSQL and H2. */
    private static final Set<String> DENIED_STATES = Set.of("42501", "90096");

    /** The same from MariaDB (1142, 1143), Oracle (1031, 41900) and SQL Server (229). */
    private static final Set<Integer> DENIED_CODES = Set.of(1142, 1143, 1031, 41900, 229);

    private SqlErrors() {}

    /** An outage, a lost connection, a deadlock or a lock time-out: the same work may succeed later. */
    public static boolean isTransient(Throwable failure) {
        return failure instanceof TransientDataAccessResourceException
                || failure instanceof PessimisticLockingFailureException
                || any(
                        failure,
                        error -> error instanceof SQLTransientException
                                || error instanceof SQLRecoverableException
                                || state(error).startsWith("08")
                                || state(error).startsWith("40")
                                || TRANSIENT_STATES.contains(state(error))
                                || TRANSIENT_CODES.contains(error.getErrorCode())
                                // What HikariCP's handle says, with no state, once the pool has dropped a broken
                                // connection.
                                || "Connection is closed".equals(error.getMessage()));
    }

    /** The table, index or key that a statement would create is there already. */
    public static boolean isAlreadyThere(Throwable failure) {
        return any(
                failure,
                error -> PRESENT_STATES.contains(state(error))
                        || PRESENT_CODES.contains(error.getErrorCode())
                        || (error instanceof SQLIntegrityConstraintViolationException && error.getErrorCode() == 1));
    }

    /** The user lacks a right that the statement needs. */
    static boolean isDenied(Throwable failure) {
        return any(
                failure, error -> DENIED_STATES.contains(state(error)) || DENIED_CODES.contains(error.getErrorCode()));
    }

    /** The driver's exception as one of Spring's. */
    public static DataAccessException translate(String task, @Nullable String statement, SQLException failure) {
        DataAccessException known = new SQLExceptionSubclassTranslator().translate(task, statement, failure);
        return known != null ? known : new UncategorizedSQLException(task, statement, failure);
    }

    /** What the database said, without the position or the statement that follow it. */
    static String firstLineOf(DataAccessException failure) {
        return String.valueOf(failure.getMostSpecificCause().getMessage())
                .lines()
                .findFirst()
                .orElse("");
    }

    private static boolean any(Throwable failure, Predicate<SQLException> test) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(MAX_CAUSES)
                .anyMatch(cause -> (cause instanceof SQLException error && test.test(error))
                        || (cause instanceof TransactionSystemException rollback
                                && rollback.getApplicationException() != null
                                && any(rollback.getApplicationException(), test)));
    }

    private static String state(SQLException error) {
        return Objects.requireNonNullElse(error.getSQLState(), "");
    }
}
