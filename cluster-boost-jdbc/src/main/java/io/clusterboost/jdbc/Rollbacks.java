package io.clusterboost.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.sql.DataSource;

/** Makes sure that a rollback undoes what was written. Where it does not, each repeat would double rows. */
public final class Rollbacks {

    private static final Pattern WRITTEN = Pattern.compile("(?i)\\b(?:insert|replace|update|delete)\\s+"
            + "(?:(?:low_priority|high_priority|quick|ignore|into|from)\\s+)*((?:`[^`]+`|[\\p{L}\\w$.])+)");

    private Rollbacks() {}

    /** Fails if a rollback would leave the rows in this table, or in one under this view */
    public static void requireOfTable(DataSource dataSource, String table) {
        new Sql(dataSource)
                .connected(
                        "look up " + table,
                        connection -> Dialect.of(connection.getMetaData())
                                .catalog(connection)
                                .obstacleToRollback(table))
                .ifPresent(obstacle -> {
                    throw new IllegalStateException("A parallel step could write rows twice. " + obstacle);
                });
    }

    /** The same for the table that a user's statement names as its target. */
    public static void requireOfStatement(DataSource dataSource, String statement) {
        Matcher target = WRITTEN.matcher(statement);
        if (target.find()) {
            requireOfTable(dataSource, target.group(1));
        }
    }

    /** Rolls back, and fails if some writes remain, such as those of a trigger or of a user's own writer */
    public static void to(Savepoint savepoint, Connection connection, Dialect dialect) throws SQLException {
        connection.rollback(savepoint);
        if (dialect.sessions().rollbackLeftWrites(connection)) {
            throw new IllegalStateException("A bad row was met after writes to a table whose engine cannot roll back,"
                    + " so going on would write rows twice. Undo those writes, and give the table the engine InnoDB.");
        }
    }
}
