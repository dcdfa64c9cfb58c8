package io.clusterboost.jdbc.internal.postgres;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.dialect.Replacing;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.Table;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Replacing a table's rows on PostgreSQL. */
final class PostgresReplacing extends Replacing {

    @Override
    public boolean passesNewTablesOn(Sql sql) {
        // Whole schemas can be published since 15.
        boolean schemas = exists(sql, "pg_class where oid = to_regclass('pg_catalog.pg_publication_namespace')");
        return exists(sql, "pg_publication where puballtables")
                || (schemas
                        && exists(
                                sql,
                                "pg_publication_namespace join pg_namespace n on n.oid = pnnspid where nspname = current_schema()"));
    }

    private static boolean exists(Sql sql, String rows) {
        return sql.first("select 1 from " + rows, row -> true).isPresent();
    }

    @Override
    public boolean joinsByIndex() {
        return false;
    }

    @Override
    public void analyze(Sql sql, String table) {
        sql.update("analyze " + table);
    }

    /** Compares bytes, since {@code json} has no equality, and 1.0 equals 1.00. */
    @Override
    public String differs(TableColumn column, String one, String other) {
        return "record_image_ne(row(%s), row(%s))".formatted(one, other);
    }

    @Override
    public Map<String, String> placeholders(Sql sql, Table table) {
        String query = "select attname, 'cast(? as ' || format_type(atttypid, atttypmod) || ')' from pg_attribute"
                + " where attrelid = ?::regclass and attnum > 0 and not attisdropped";
        return sql.list(query, row -> Map.entry(row.getString(1), row.getString(2)), table.quotedName()).stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    @Override
    public String update(String target, String source, String join, String condition, List<String> columns) {
        return "update %s t set %s from %s s where %s and (%s)"
                .formatted(target, assignments("", columns), source, join, condition);
    }
}
