package io.clusterboost.jdbc.internal.h2;

import io.clusterboost.jdbc.internal.columns.Equality;
import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.dialect.Constraints;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.Table;

/** H2 has one collation for a whole database, and by default none. */
final class H2Constraints extends Constraints {

    @Override
    public Equality equality(Sql sql, Table table, TableColumn column) {
        String collation = "select 1 from information_schema.settings"
                + " where setting_name = 'COLLATION' and setting_value <> 'OFF'";
        if (column.javaType() != String.class
                || sql.first(collation, row -> true).isPresent()) {
            return super.equality(sql, table, column);
        }
        Equality.Kind kind = switch (column.typeName()) {
            case "CHARACTER VARYING" -> Equality.Kind.EXACT;
            case "CHARACTER" -> Equality.Kind.PADDED;
            case "VARCHAR_IGNORECASE" -> Equality.Kind.CASELESS;
            default -> Equality.Kind.UNKNOWN;
        };
        return new Equality(column, kind, "H2 " + column.typeName() + " " + column.size());
    }
}
