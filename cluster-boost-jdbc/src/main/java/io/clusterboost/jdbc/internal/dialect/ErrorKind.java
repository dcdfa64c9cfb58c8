package io.clusterboost.jdbc.internal.dialect;

import java.sql.SQLException;
import java.util.Objects;
import java.util.regex.Pattern;

/** What an error from a database means. The standard's states are here, and each vendor's own in its dialect. */
public enum ErrorKind {
    /** An outage, a lost connection, a deadlock or a lock time-out. */
    TRANSIENT("08|40"),
    /** Two rows for one key, a bad value, a broken constraint, a view's check option, a trigger's refusal. */
    DATA("21000|22(?!P0[34])|23|44|45"),
    NULL_REFUSED("23502"),
    /** Another row has the key, or one that excludes it. */
    CLASH("23505|23P01"),
    /** A foreign key names a row that is not there. */
    NO_PARENT("2350[36]"),
    /** A table, type, index or row of that name exists. */
    PRESENT("23505|42S01|42S11"),
    /** No server answers, or it refuses the user, or it has no such database. */
    NO_CONNECTION("08|28|3D000|57P03|90067"),
    DENIED("42501"),
    NO_SUCH_SESSION("(?!)");

    /** How the states begin. PostgreSQL's 22P03 and 22P04 mean that a table changed under a COPY. */
    private final Pattern states;

    ErrorKind(String states) {
        this.states = Pattern.compile(states);
    }

    public boolean fits(SQLException error) {
        return states.matcher(Objects.requireNonNullElse(error.getSQLState(), ""))
                        .lookingAt()
                || ErrorCodes.say(this, error);
    }
}
