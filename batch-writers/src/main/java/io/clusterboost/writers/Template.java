package io.clusterboost.writers;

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

    boolean repeats() {
        return !row.isEmpty();
    }

    String sql(int rows) {
        return head + String.join(",", Collections.nCopies(rows, row)) + tail;
    }
}
