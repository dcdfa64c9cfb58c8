package io.clusterboost.jdbc.internal.statements;

import io.clusterboost.jdbc.internal.dialect.Catalog;
import io.clusterboost.jdbc.internal.dialect.Dialect;
import io.clusterboost.jdbc.internal.dialect.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.Optional;
import javax.sql.DataSource;

/** Makes sure that a rollback undoes what was written. Where it does not, each repeat would double rows. */
public final class Rollbacks {

    private interface Search {
        Optional<String> in(Catalog catalog) throws SQLException;
    }

    private Rollbacks() {}

    /** Fails if a rollback would leave the rows in this table, in one under this view, or in one that a trigger fills. */
    public static void requireOfTable(DataSource dataSource, String table) {
        require(dataSource, table, catalog -> catalog.obstacleToRollback(table));
    }

    /** The same for the tables that a user's statement changes, also through the routines that it calls. */
    public static void requireOfStatement(DataSource dataSource, String statement) {
        require(dataSource, "the tables of a statement", catalog -> catalog.obstacleToRollbackOf(statement));
    }

    private static void require(DataSource dataSource, String subject, Search search) {
        new Sql(dataSource)
                .connected(
                        "look up " + subject,
                        connection ->
                                search.in(Dialect.of(connection.getMetaData()).catalog(connection)))
                .ifPresent(obstacle -> {
                    throw new IllegalStateException("A parallel step could write rows twice. " + obstacle);
                });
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
