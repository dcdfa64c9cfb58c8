package io.clusterboost.jdbc.internal.dialect;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import java.util.Optional;

/** The counters behind identity columns. In most databases a value that an insert gives moves the counter by itself. */
public class Sequences {

    /** What a database answers whose counters only ascend, and always lie past the column's values. */
    public static final Sequences ALWAYS_AHEAD = new Sequences() {
        @Override
        public boolean ascends(Sql sql, Table table, TableColumn column) {
            return true;
        }
    };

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
}
