package io.clusterboost.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Function;

/** Reads what a database knows about a user's table. */
public class Catalog {

    final Dialect dialect;

    Catalog(Dialect dialect) {
        this.dialect = dialect;
    }

    Table table(Sql sql, Connection connection, String name, Function<String, RuntimeException> refusal)
            throws SQLException {
        return new Lookup(sql, connection, refusal).table(name);
    }
}
