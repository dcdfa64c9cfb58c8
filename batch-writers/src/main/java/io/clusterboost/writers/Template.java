package io.clusterboost.writers;

import io.clusterboost.jdbc.Dialect;
import java.util.Collections;
import java.util.List;

/**
 * A statement whose middle part may be repeated, once for each row.
 *
 * @param row empty if the statement takes one row only
 * @param parameters what the placeholders of one row stand for
 * @param distinct fields whose values must not repeat within one statement
 */
record Template(String head, String row, String tail, List<Field> parameters, List<Field> distinct) {

    static Template singleRow(String statement, List<Field> parameters) {
        return new Template(statement, "", "", parameters, List.of());
    }

    /**
     * Oracle has no list of rows before release 23. SQL Server gives such a list one type for each column, and so rounds
     * every decimal to the fewest places among them. Both drivers send a batch in one round trip.
     */
    static boolean takesManyRows(Dialect dialect) {
        return dialect != Dialect.ORACLE && dialect != Dialect.SQL_SERVER;
    }

    boolean repeats() {
        return !row.isEmpty();
    }

    String sql(int rows) {
        return head + String.join(",", Collections.nCopies(rows, row)) + tail;
    }
}
