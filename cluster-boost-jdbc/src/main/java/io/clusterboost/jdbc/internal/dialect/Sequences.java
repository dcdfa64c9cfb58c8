package io.clusterboost.jdbc.internal.dialect;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import java.util.Optional;

/** The counters behind identity columns. In most databases a value that an insert gives moves the counter by itself. */
public class Sequences {

    protected Sequences() {}

    /**
     * Moves the column's own ascending sequence past its values, and never back. Call outside a transaction.
     *
     * @return the statement that is left for someone with more rights, or at a quieter time
     */
    public Optional<String> movePast(Sql sql, Table table, TableColumn column) {
        return Optional.empty();
    }

    /** Whether each value that the column generates is known to be greater than all it has generated before. */
    public boolean ascends(Sql sql, Table table, TableColumn column) {
        return false;
    }

    /** False only if the user is known to lack the right to draw from this sequence. Nothing is drawn. */
    public boolean mayDrawFrom(Sql sql, String sequence) {
        return true;
    }
}
