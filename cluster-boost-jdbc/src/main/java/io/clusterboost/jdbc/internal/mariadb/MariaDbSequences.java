package io.clusterboost.jdbc.internal.mariadb;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.dialect.Sequences;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.Table;

/** An {@code auto_increment} counter only ascends, and always lies past the column's values. */
final class MariaDbSequences extends Sequences {

    private final String probe;

    /** @param probe needs the rights to draw from the sequence that {@code %s} names, and draws nothing */
    MariaDbSequences(String probe) {
        this.probe = probe;
    }

    @Override
    public boolean ascends(Sql sql, Table table, TableColumn column) {
        return true;
    }

    @Override
    public boolean mayDrawFrom(Sql sql, String sequence) {
        return sql.isAllowed(probe.formatted(sequence));
    }
}
