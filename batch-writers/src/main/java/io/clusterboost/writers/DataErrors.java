package io.clusterboost.writers;

import io.clusterboost.jdbc.Internal;
import io.clusterboost.jdbc.SqlErrors;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Tells the errors that a row's own values cause from bugs and outages. */
@Internal
public final class DataErrors {

    private static final int MAX_CAUSES = 30;

    /** Two rows for one key, a bad value, a broken constraint, a view's check option. */
    private static final Set<String> CLASSES = Set.of("21000", "22", "23", "44");

    /**
     * An oversized index entry, MariaDB's unknown label and missing value, Oracle's long value and null, and H2's bad
     * hex.
     */
    private static final Set<String> OTHERS =
            Set.of("54000/0", "01000/1265", "HY000/1364", "72000/12899", "72000/1407", "90004/90004");

    /** SQL Server's overflows, failed conversions and long values, for which its driver has no standard state. */
    private static final Set<Integer> SQL_SERVER_CODES = Set.of(220, 241, 242, 245, 2628, 8114, 8115);

    private DataErrors() {}

    /** Whether the database refused a value, anywhere in the chain of causes. */
    public static boolean isAboutData(Throwable failure) {
        return !SqlErrors.isTransient(failure)
                && Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                        .limit(MAX_CAUSES)
                        .anyMatch(cause -> cause instanceof SQLException error && hasDataState(error));
    }

    private static boolean hasDataState(SQLException error) {
        String state = Objects.requireNonNullElse(error.getSQLState(), "");
        // A malformed COPY stream means that the table changed under the writer.
        return !state.equals("22P03")
                && !state.equals("22P04")
                && (CLASSES.stream().anyMatch(state::startsWith)
                        || (state.startsWith("S0") && SQL_SERVER_CODES.contains(error.getErrorCode()))
                        || OTHERS.contains(state + "/" + error.getErrorCode()));
    }
}
