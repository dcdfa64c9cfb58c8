package io.clusterboost.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** What PostgreSQL's driver does not tell, or tells too generously. */
record PostgresCatalog(Sql sql, Connection connection) {

    record Domain(String baseType, boolean hasDefault) {}

    List<String> searchPath() throws SQLException {
        return sql.list(connection, "select unnest(current_schemas(true))", row -> row.getString(1));
    }

    /** The tables and views of this name in any letter case. */
    List<String> tables(String schema, String name) throws SQLException {
        String query = """
                select relname from pg_class c join pg_namespace n on n.oid = relnamespace
                where nspname = ? and relkind in ('r', 'p', 'v', 'm', 'f')
                  and lower(relname::text collate "default") = lower(?)""";
        return sql.list(connection, query, row -> row.getString(1), schema, name);
    }

    Domain domain(String quotedTable, String column) throws SQLException {
        String query = """
                with recursive chain as (
                  select typname, typbasetype, typdefault is not null as has_default
                  from pg_attribute join pg_type t on t.oid = atttypid where attrelid = ?::regclass and attname = ?
                  union all
                  select t.typname, t.typbasetype, has_default from chain join pg_type t on t.oid = chain.typbasetype)
                select typname, has_default from chain where typbasetype = 0""";
        return sql.list(connection, query, row -> new Domain(row.getString(1), row.getBoolean(2)), quotedTable, column)
                .get(0);
    }

    /** Leaves out what does not hold for every row: a partial or half-built index, and that of an inherited table. */
    List<List<String>> uniqueKeys(String quotedTable) throws SQLException {
        String query = """
                select array(select attname::text from unnest(indkey) with ordinality k (number, place)
                             join pg_attribute on attrelid = indrelid and attnum = number
                             where place <= indnkeyatts order by place)
                from pg_index join pg_class c on c.oid = indrelid
                where indrelid = ?::regclass and indisunique and indisvalid and indpred is null and indexprs is null
                  and (relkind = 'p' or not exists (select from pg_inherits where inhparent = indrelid))
                order by indisprimary desc, indnkeyatts, indexrelid""";
        return sql.list(
                connection, query, row -> List.of((String[]) row.getArray(1).getArray()), quotedTable);
    }
}
