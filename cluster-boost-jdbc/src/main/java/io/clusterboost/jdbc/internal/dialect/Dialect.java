package io.clusterboost.jdbc.internal.dialect;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * All that differs between databases, with one implementation for each. Other modules ask it what to do, and never
 * which database it is. Each concern is a class that speaks standard SQL, and a database overrides where it departs.
 */
public interface Dialect {

    /** The databases that have a class of their own. */
    static List<Dialect> known() {
        return KnownDialects.ALL;
    }

    /** Asks the database, so keep the answer. */
    static Dialect of(DataSource dataSource) {
        ConnectionCallback<Dialect> detect = connection -> of(connection.getMetaData());
        return Objects.requireNonNull(new JdbcTemplate(dataSource).execute(detect));
    }

    /** A database that is not known gets standard SQL, which serves the scheduler. */
    static Dialect of(DatabaseMetaData metaData) throws SQLException {
        for (Dialect dialect : known()) {
            if (dialect.isSpokenBy(metaData)) {
                return dialect;
            }
        }
        return new PlainSql(metaData.getDatabaseProductName());
    }

    boolean isSpokenBy(DatabaseMetaData server) throws SQLException;

    /** The database's name, as its makers spell it. */
    String name();

    /** The word that stands for it in the names of our scripts, which two databases may share. */
    String scriptName();

    /** Quotes one identifier, spelled as the catalog spells it. */
    String quote(String identifier);

    /** The clause, to follow an {@code order by}, that passes over some rows and keeps the next ones. */
    String slice(long skip, long rows);

    /** An expression for the database's clock in milliseconds since the epoch, in any session time zone. */
    String nowMillis();

    OwnColumnTypes ownTables();

    Sessions sessions();

    ErrorCodes errorCodes();

    Surroundings surroundings();

    /** Empty where each query is read by itself. */
    default Optional<Snapshots> snapshots() {
        return Optional.empty();
    }

    /** Like the three below, this refuses a database that is not known, by its name. */
    Catalog catalog(Connection connection);

    ColumnTypes types();

    Reads reads();

    Writes writes();

    /** Refuses a database on which no table can be replaced. */
    Replacing replacing();

    /** Refuses a database whose open transactions cannot be seen. */
    Activity activity();

    /** This and the next are asked only about a table that the catalog has described. */
    Constraints constraints();

    Sequences sequences();
}
