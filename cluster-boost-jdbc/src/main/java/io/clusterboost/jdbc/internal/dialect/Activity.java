package io.clusterboost.jdbc.internal.dialect;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** What a database shows of the transactions that are open, whose rows may bear any time since they began. */
public abstract class Activity {

    /** Among the open transactions, one that may have had another name at an earlier look. */
    public static final String UNNAMED = "*";

    /** A row with a stamp from this database's clock that is not committed yet belongs to one of these, or is later. */
    public record Look(Instant time, Set<String> open) {}

    protected Activity() {}

    /** Notes the time first, and then the transactions of all other sessions. */
    public abstract Look look(Sql sql);

    /** Why a look would miss writes to this table, with the remedy; empty if it would not. */
    public abstract Optional<String> blindSpot(Sql sql, Table table);

    /** How old the newest commit on a standby is, or zero if it has all that its primary has. Throws if that is not known. */
    public Duration lagOf(Sql standby, Sql primary) {
        throw new IllegalStateException("The lag of a standby can be read only on PostgreSQL");
    }

    /** A value that no stamp from this instant on is below, for a column that holds instants. */
    public String earliestStamp(Instant instant) {
        return "timestamp with time zone '" + spelled(LocalDateTime.ofInstant(instant, ZoneOffset.UTC)) + "+00'";
    }

    /** To the second, rounded down. */
    public static String spelled(LocalDateTime time) {
        return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT).format(time);
    }

    protected static Instant now(Sql sql) {
        return sql.dialect().surroundings().now(sql);
    }

    protected static boolean finds(Sql sql, String query, Object... arguments) {
        return sql.first(query, row -> true, arguments).isPresent();
    }
}
