package io.clusterboost.jdbc.internal.mariadb;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.dialect.Replacing;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.Table;
import java.sql.Types;
import java.util.List;

/** Replacing a table's rows on MariaDB and MySQL. */
final class MariaDbReplacing extends Replacing {

    /** A table that is made from a query would keep the demand for a value. */
    @Override
    public String creatingLike(Sql sql, Table table, String name, String numberColumn) {
        List<String> columns = sql.list(
                "select column_name, concat(column_type, coalesce(concat(' collate ', collation_name), ''))"
                        + " from information_schema.columns where table_schema = ? and table_name = ? order by ordinal_position",
                row -> table.dialect().quote(row.getString(1)) + " " + row.getString(2) + " null",
                table.schema(),
                table.name());
        return "create table %s (%s, %s int) engine = InnoDB".formatted(name, String.join(", ", columns), numberColumn);
    }

    /** A plain query would see the moment of the transaction's first one. */
    @Override
    public String current(String query) {
        return query + " lock in share mode";
    }

    /** A collation overlooks letter case, accents and blanks at the end. */
    @Override
    public String differs(TableColumn column, String one, String other) {
        String image = column.javaType() == String.class ? "cast(convert(%s using utf8mb4) as binary)" : "%s";
        return "not (" + image.formatted(one) + " <=> " + image.formatted(other) + ")";
    }

    @Override
    protected String placeholder(Table table, TableColumn column) {
        return switch (column.jdbcType()) {
            case Types.DATE -> column.typeName().equalsIgnoreCase("year") ? "?" : "cast(? as date)";
            case Types.TIMESTAMP -> "cast(? as datetime(6))";
            case Types.DECIMAL -> "round(?, " + column.scale() + ")";
            case Types.REAL -> "cast(? as float)";
            default -> super.placeholder(table, column);
        };
    }

    @Override
    public String update(String target, String source, String join, String condition, List<String> columns) {
        return "update %s t join %s s on %s set %s where %s"
                .formatted(target, source, join, assignments("t.", columns), condition);
    }

    @Override
    protected List<Link> links(Sql sql, Table table) {
        String query = """
                select k.table_schema, k.table_name, k.constraint_name, k.column_name, k.referenced_column_name
                from information_schema.key_column_usage k left join information_schema.referential_constraints r
                  on r.constraint_schema = k.constraint_schema and r.constraint_name = k.constraint_name
                  and r.table_name = k.table_name
                where k.referenced_table_schema = ? and k.referenced_table_name = ?
                  and coalesce(r.delete_rule, '') not in ('RESTRICT', 'NO ACTION')""";
        return sql.list(
                query,
                row -> new Link(
                        row.getString(1), row.getString(2), row.getString(3), row.getString(4), row.getString(5)),
                table.schema(),
                table.name());
    }
}
