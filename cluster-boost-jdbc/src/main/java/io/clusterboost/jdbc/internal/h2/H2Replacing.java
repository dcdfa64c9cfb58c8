package io.clusterboost.jdbc.internal.h2;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.dialect.Replacing;
import io.clusterboost.jdbc.internal.dialect.Table;

/** Replacing a table's rows on H2. */
final class H2Replacing extends Replacing {

    /** Equality may overlook the letter case of a text, and does overlook the offset of a time. */
    @Override
    public String differs(TableColumn column, String one, String other) {
        boolean loose = column.javaType() == String.class || column.typeName().endsWith("WITH TIME ZONE");
        String image = loose ? "stringtoutf8(cast(%s as varchar))" : "%s";
        return super.differs(column, image.formatted(one), image.formatted(other));
    }

    @Override
    protected String placeholder(Table table, TableColumn column) {
        return switch (column.typeName()) {
            case "NUMERIC", "DECIMAL" -> "cast(? as numeric(100000, " + column.scale() + "))";
            case "CHARACTER" -> "cast(? as character(" + column.size() + "))";
            default -> super.placeholder(table, column);
        };
    }
}
