package io.clusterboost.jdbc.internal.postgres;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.columns.TableColumn.Filling;
import io.clusterboost.jdbc.internal.dialect.Catalog;
import io.clusterboost.jdbc.internal.dialect.Dialect;
import io.clusterboost.jdbc.internal.dialect.Identifier;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What PostgreSQL's driver does not tell, or tells too generously. A table's name stands in a subquery so that the server
 * keeps one plan for all tables: planning these queries takes several times as long as running them.
 */
final class PostgresCatalog extends Catalog {

    private static final String TABLES = """
            select relname::text from pg_class c join pg_namespace n on n.oid = relnamespace
            where nspname = %s and relkind in ('r', 'p', 'v', 'm', 'f')
              and lower(relname::text collate "default") = lower(?)""";

    private static final String TABLES_ON_PATH = """
            select searched, array(%s)
            from unnest(current_schemas(true)) with ordinality path (searched, place) order by place""".formatted(TABLES.formatted("searched"));

    /**
     * A serial column owns its sequence, and its default is nothing but the next value. The driver asks neither. A
     * domain's rule against nulls does not hold for the result of an outer join, and since 18 a column's may be not valid.
     * The driver gives an enum that has a built-in type's name, such as {@code text}, without its schema.
     */
    private static final String DETAILS = """
            select a.attname, a.attidentity <> '' or exists (
                select from pg_depend owned
                join pg_attribute o on o.attrelid = owned.refobjid and o.attnum = owned.refobjsubid
                where owned.classid = 'pg_class'::regclass and owned.refclassid = 'pg_class'::regclass
                  and owned.refobjid in (a.attrelid, pg_partition_root(a.attrelid)) and o.attname = a.attname
                  and pg_get_expr(adbin, adrelid) = format('nextval(%L::regclass)', owned.objid::regclass)),
              a.attgenerated <> '', a.atthasdef or typdefault is not null,
              (typnotnull and not a.attnotnull) or exists (
                select from pg_constraint
                where conrelid = a.attrelid and contype = 'n' and a.attnum = any (conkey) and not convalidated),
              (select t.oid::regtype::text from pg_type b
               where t.typtype = 'e' and b.typname = t.typname and b.typnamespace = 'pg_catalog'::regnamespace)
            from pg_attribute a join pg_type t on t.oid = a.atttypid
            left join pg_attrdef on adrelid = a.attrelid and adnum = a.attnum
            where a.attrelid = (select ?::regclass) and a.attnum > 0""";

    private static final String BASE_TYPE = """
            with recursive chain as (
              select t.oid, typname, typtype, typbasetype
              from pg_attribute join pg_type t on t.oid = atttypid where attrelid = ?::regclass and attname = ?
              union all
              select t.oid, t.typname, t.typtype, t.typbasetype from chain join pg_type t on t.oid = chain.typbasetype)
            select case when pg_type_is_visible(oid) then typname::text else oid::regtype::text end, typtype = 'e'
            from chain where typbasetype = 0""";

    /**
     * Leaves out what does not hold for every row: a partial or half-built index, and that of an inherited table. Also
     * an index that tells values apart which the column takes for equal, by another collation or another type's operators.
     */
    private static final String UNIQUE_KEYS = """
            select array(select attname::text from unnest(indkey) with ordinality k (number, place)
                         join pg_attribute on attrelid = indrelid and attnum = number
                         where place <= indnkeyatts order by place)
            from pg_index join pg_class c on c.oid = indrelid
            where indrelid = (select ?::regclass) and indisunique and indisvalid and indpred is null and indexprs is null
              and (relkind = 'p' or not exists (select from pg_inherits where inhparent = indrelid))
              and not exists (
                select from unnest(indkey::int2[], indcollation::oid[], indclass::oid[]) k (number, rules, operators)
                join pg_attribute on attrelid = indrelid and attnum = number
                join pg_opclass used on used.oid = operators
                left join pg_collation own on own.oid = attcollation
                where (rules <> attcollation and not own.collisdeterministic)
                   or (used.opcintype <> atttypid and exists (select from pg_opclass
                       where opcdefault and opcintype = atttypid and opcmethod = used.opcmethod)))
            order by indisprimary desc, indnkeyatts, indexrelid""";

    private record Details(
            String column,
            Filling filling,
            boolean unprovenNotNull,
            @Nullable String enumName) {

        TableColumn addedTo(TableColumn told) {
            return told.withTypeName(Objects.requireNonNullElse(enumName, told.typeName()))
                    .filledBy(filling);
        }
    }

    private record BaseType(String name, boolean isEnum) {}

    PostgresCatalog(Dialect dialect, Connection connection) {
        super(dialect, connection);
    }

    @Override
    protected List<String> searchPath() throws SQLException {
        return list("select unnest(current_schemas(true))", row -> row.getString(1));
    }

    @Override
    public List<String> tables(String schema, Identifier table) throws SQLException {
        return table.among(list(TABLES.formatted("?"), row -> row.getString(1), schema, table.text()));
    }

    @Override
    protected List<Candidates> search(List<Identifier> name) throws SQLException {
        if (name.size() > 1) {
            return super.search(name);
        }
        Identifier table = name.get(0);
        return list(TABLES_ON_PATH, row -> new Candidates(row.getString(1), table.among(texts(row, 2))), table.text());
    }

    @Override
    protected Columns describeColumns(String schema, String table) throws SQLException {
        List<TableColumn> columns = columns(schema, table);
        List<Details> details = list(
                DETAILS,
                row -> new Details(
                        row.getString(1),
                        Filling.of(row.getBoolean(2), row.getBoolean(3), row.getBoolean(4)),
                        row.getBoolean(5),
                        row.getString(6)),
                quoted(schema, table));
        Map<String, Details> byName = details.stream().collect(Collectors.toMap(Details::column, each -> each));
        return new Columns(
                columns.stream()
                        .map(column -> byName.containsKey(column.name())
                                ? byName.get(column.name()).addedTo(column)
                                : column)
                        .toList(),
                details.stream()
                        .filter(Details::unprovenNotNull)
                        .map(Details::column)
                        .collect(Collectors.toUnmodifiableSet()));
    }

    @Override
    public TableColumn column(ResultSet row) throws SQLException {
        TableColumn column = super.column(row);
        if (column.jdbcType() != Types.DISTINCT) {
            return column;
        }
        String table = quoted(row.getString("TABLE_SCHEM"), row.getString("TABLE_NAME"));
        BaseType base = list(
                        BASE_TYPE, type -> new BaseType(type.getString(1), type.getBoolean(2)), table, column.name())
                .get(0);
        // A domain over an enum does not pass for a varchar, since it lacks the enum's operators.
        int jdbcType = base.isEnum() ? Types.OTHER : row.getInt("SOURCE_DATA_TYPE");
        return new TableColumn(
                column.name(),
                jdbcType,
                base.name(),
                column.size(),
                column.scale(),
                dialect.types().javaType(jdbcType, base.name(), column.size()),
                column.nullable(),
                column.filling());
    }

    @Override
    public List<List<String>> uniqueKeys(String schema, String table) throws SQLException {
        return list(UNIQUE_KEYS, row -> texts(row, 1), quoted(schema, table));
    }

    private static List<String> texts(ResultSet row, int field) throws SQLException {
        return List.of((String[]) row.getArray(field).getArray());
    }

    private String quoted(String schema, String table) {
        return dialect.quote(schema) + '.' + dialect.quote(table);
    }
}
