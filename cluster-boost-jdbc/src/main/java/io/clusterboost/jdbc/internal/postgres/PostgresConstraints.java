package io.clusterboost.jdbc.internal.postgres;

import io.clusterboost.jdbc.internal.columns.Equality;
import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.dialect.Constraints;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.Table;
import java.util.List;

/** Asks PostgreSQL's catalog, since the driver knows neither collations nor exclusion constraints. */
final class PostgresConstraints extends Constraints {

    private static final String TABLE_AND_PARTITIONS =
            "with tables as (select ?::regclass as id union select relid from pg_partition_tree(?::regclass)) ";

    /** The row as JSON lets a query name a field that older servers lack. */
    @Override
    public List<Unique> uniques(Sql sql, Table table) {
        String query = TABLE_AND_PARTITIONS + """
                select distinct
                  array(select attname::text from pg_attribute where attrelid = indrelid and attnum > 0
                        and (attnum = any ((indkey::int2[])[0:indnkeyatts - 1])
                             or (indexprs is not null or indpred is not null) and attnum in (
                               select refobjsubid from pg_depend where classid = 'pg_class'::regclass
                               and objid = indexrelid and refobjid = indrelid))
                        order by attnum),
                  not indisexclusion and indexprs is null and indpred is null
                  and to_jsonb(i) ->> 'indnullsnotdistinct' is distinct from 'true'
                  and not exists (
                    select from unnest(indkey::int2[], indcollation::oid[]) k (number, used)
                    join pg_attribute on attrelid = indrelid and attnum = number
                    join pg_collation c on c.oid = used where used <> attcollation and not collisdeterministic)
                from pg_index i where indrelid in (select id from tables) and (indisunique or indisexclusion)""";
        return sql.list(
                query,
                row -> new Unique(List.of((String[]) row.getArray(1).getArray()), row.getBoolean(2)),
                table.quotedName(),
                table.quotedName());
    }

    @Override
    public boolean refersToItself(Sql sql, Table table) {
        String query = TABLE_AND_PARTITIONS + """
                select 1 from pg_constraint where contype = 'f'
                and conrelid in (select id from tables) and confrelid in (select id from tables)""";
        return sql.first(query, row -> true, table.quotedName(), table.quotedName())
                .isPresent();
    }

    /** The standard's list hides the definition from all but its owner. */
    @Override
    protected String views() {
        return "(select viewname as table_name, definition as view_definition from pg_views) views";
    }

    @Override
    public Equality equality(Sql sql, Table table, TableColumn column) {
        String query = """
                select concat(format_type(atttypid, atttypmod), case when not collisdeterministic
                                then to_jsonb(c) - 'oid' - 'collowner' - 'collnamespace' end),
                       coalesce(collisdeterministic, true), typtype = 'e'
                from pg_attribute join pg_type t on t.oid = atttypid left join pg_collation c on c.oid = attcollation
                where attrelid = ?::regclass and attname = ?""";
        Sql.Row<Equality> described = row -> {
            String rule = "PostgreSQL " + row.getString(1);
            return column.javaType() != String.class || !row.getBoolean(2)
                    ? Equality.byType(column, rule)
                    : new Equality(column, row.getBoolean(3) ? Equality.Kind.EXACT : kindOf(column.typeName()), rule);
        };
        return sql.first(query, described, table.quotedName(), column.name())
                .orElseGet(() -> super.equality(sql, table, column));
    }

    private static Equality.Kind kindOf(String typeName) {
        return switch (typeName) {
            case "text", "varchar" -> Equality.Kind.EXACT;
            case "bpchar" -> Equality.Kind.PADDED;
            case "citext" -> Equality.Kind.CASELESS;
            default -> Equality.Kind.UNKNOWN;
        };
    }
}
