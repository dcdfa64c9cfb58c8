package io.clusterboost.jdbc.internal.dialect;

import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.InvalidDataAccessResourceUsageException;
import org.springframework.dao.PessimisticLockingFailureException;
import org.springframework.dao.TransientDataAccessResourceException;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.UncategorizedSQLException;
import org.springframework.jdbc.support.SQLExceptionSubclassTranslator;
import org.springframework.transaction.TransactionSystemException;

/** Sorts database errors by what the caller should do next. Each test looks through the whole chain of causes. */
public final class SqlErrors {

    /** The remedy for a missing right. */
    public static final String GRANT_IT =
            "Grant it. The manual's page \"Database rights\" lists every right that Cluster Boost needs.";

    /** The remedy for a database that gives no connection. */
    public static final String CHECK_THE_CONNECTION =
            "See that the database is running and can be reached from this machine, and check spring.datasource.url,"
                    + " spring.datasource.username and spring.datasource.password, or the settings of your own data"
                    + " source.";

    private static final int MAX_CAUSES = 30;

    private SqlErrors() {}

    /** An outage, a lost connection, a deadlock or a lock time-out: the same work may succeed later. */
    public static boolean isTransient(Throwable failure) {
        if (remedy(failure).isPresent()) {
            return false;
        }
        if (any(failure, ErrorKind.TRANSIENT::fits)) {
            return true;
        }
        // MariaDB's driver takes every state that it does not know for a lost connection, a trigger's refusal too.
        return !any(failure, ErrorKind.DATA::fits)
                && (failure instanceof TransientDataAccessResourceException
                        || failure instanceof PessimisticLockingFailureException
                        || any(
                                failure,
                                error -> error instanceof SQLTransientException
                                        || error instanceof SQLRecoverableException
                                        // What HikariCP's handle says, with no state, once the pool has dropped a
                                        // broken connection.
                                        || "Connection is closed".equals(error.getMessage())));
    }

    /** The database refused a row for its own values, and not for a bug or an outage. */
    public static boolean isAboutData(Throwable failure) {
        return any(failure, ErrorKind.DATA::fits) && !isTransient(failure);
    }

    /** The database refused a row for a missing value. */
    public static boolean isAboutNull(Throwable failure) {
        return any(failure, ErrorKind.NULL_REFUSED::fits);
    }

    /** The database refused a row because another has its key. */
    public static boolean isClash(Throwable failure) {
        return any(failure, ErrorKind.CLASH::fits);
    }

    /** The database refused a row because the row that it refers to is not there. */
    public static boolean lacksParent(Throwable failure) {
        return any(failure, ErrorKind.NO_PARENT::fits);
    }

    /** The table, index or key that a statement would create is there already. */
    public static boolean isAlreadyThere(Throwable failure) {
        return any(failure, ErrorKind.PRESENT::fits);
    }

    /** The user lacks a right that the statement needs. */
    public static boolean isDenied(Throwable failure) {
        return any(failure, ErrorKind.DENIED::fits);
    }

    /** What the driver said, if no connection could be had. A URL is cut short, since it may hold a password. */
    public static Optional<String> whyNoConnection(Throwable failure) {
        return errorsIn(failure)
                .filter(ErrorKind.NO_CONNECTION::fits)
                .findFirst()
                .flatMap(error -> String.valueOf(error.getMessage()).lines().findFirst())
                .map(said -> said.replaceAll("(jdbc:\\w+:)\\S+", "$1..."));
    }

    /** What the user can do about this failure, where the database's own message does not say. */
    public static Optional<String> remedy(Throwable failure) {
        return errorsIn(failure)
                .flatMap(error -> ErrorCodes.remedyFor(error).stream())
                .findFirst();
    }

    /** The failure as one whose message names the remedy; empty if none is known. */
    public static Optional<DataAccessException> withRemedy(String task, Throwable failure) {
        return remedy(failure)
                .map(remedy -> new InvalidDataAccessResourceUsageException(
                        "%s failed (%s). %s".formatted(task, firstLineOf(failure), remedy), failure));
    }

    /** The driver's exception as one of Spring's, with the remedy if one is known. */
    public static DataAccessException translate(String task, @Nullable String statement, SQLException failure) {
        Optional<DataAccessException> remedied = withRemedy(task, failure);
        if (remedied.isPresent()) {
            return remedied.get();
        }
        DataAccessException known = new SQLExceptionSubclassTranslator().translate(task, statement, failure);
        if (known instanceof BadSqlGrammarException && isDenied(failure)) {
            return new MissingRightException(task, statement, failure);
        }
        return known != null ? known : new UncategorizedSQLException(task, statement, failure);
    }

    /** What the database said, without the position or the statement that follow it. */
    public static String firstLineOf(Throwable failure) {
        return String.valueOf(NestedExceptionUtils.getMostSpecificCause(failure).getMessage())
                .lines()
                .findFirst()
                .orElse("");
    }

    private static boolean any(Throwable failure, Predicate<SQLException> test) {
        return errorsIn(failure).anyMatch(test);
    }

    private static Stream<SQLException> errorsIn(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(MAX_CAUSES)
                .flatMap(cause -> {
                    if (cause instanceof TransactionSystemException rollback
                            && rollback.getApplicationException() != null) {
                        return errorsIn(rollback.getApplicationException());
                    }
                    return cause instanceof SQLException error ? Stream.of(error) : Stream.empty();
                });
    }
}
