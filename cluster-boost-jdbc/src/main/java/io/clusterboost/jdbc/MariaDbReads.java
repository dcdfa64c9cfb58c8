package io.clusterboost.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Reading from MariaDB and MySQL. */
class MariaDbReads extends Reads {

    @Override
    public Page page(String ordered, String orderBy, long skip, long rows) {
        return new Page(ordered + " limit ? offset ?", List.of(rows, skip));
    }

    @Override
    public Optional<Estimate> estimate(String query, boolean filtered) {
        return Optional.of(new Estimate(explain() + query, row -> row.getLong("rows")));
    }

    String explain() {
        return "explain ";
    }

    /** The server pushes rows, and by default hangs up on a reader that is busy for a minute. */
    @Override
    public void allowPieces(Connection connection, boolean longLived, Consumer<Undo> undo) throws SQLException {
        if (longLived) {
            undo.accept(MariaDb.set(connection, "net_write_timeout", "86400"));
        }
    }

    @Override
    public boolean takesFetchSize(Connection connection) throws SQLException {
        return MariaDb.isOwnDriver(connection);
    }

    @Override
    public boolean drainsOnClose() {
        return true;
    }

    /** As a number an enum is its rank, which its text is not. */
    @Override
    public Optional<String> hiddenEnumCheck(String column, int jdbcType) {
        return jdbcType == Types.CHAR ? Optional.of(column + " + 0 <> concat(" + column + ") + 0") : Optional.empty();
    }
}
