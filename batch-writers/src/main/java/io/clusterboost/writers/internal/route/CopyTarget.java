package io.clusterboost.writers.internal.route;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.postgresql.core.Oid;
import org.springframework.util.ClassUtils;

/**
 * A PostgreSQL table on which {@code COPY} does what {@code INSERT} does. A view, a rule and row security rule that
 * out. So does a user's trigger, whose notices would fill the socket while the driver only sends.
 *
 * @param wireFormats by column, the server's function for the type's binary form, which a domain shares with its base
 * @param checksAtEnd whether a foreign key or deferrable constraint can fail without naming a row
 */
public record CopyTarget(Map<String, String> wireFormats, boolean checksAtEnd) {

    public static final boolean DRIVER_PRESENT =
            ClassUtils.isPresent("org.postgresql.PGConnection", CopyTarget.class.getClassLoader());

    /** The name stands in subqueries so that the server need not plan this anew for each table. */
    private static final String QUERY = """
            with triggers as (select tgisinternal from pg_trigger
              where tgrelid = any (array(select ?::regclass union all select relid from pg_partition_tree(?::regclass))))
            select attname, (select proname from pg_proc where oid = typsend), exists (select from triggers)
            from pg_class c join pg_attribute on attrelid = c.oid join pg_type t on t.oid = atttypid
            where c.oid = (select ?::regclass) and attnum > 0 and typsend <> 0 and relkind in ('r', 'p') and not relhasrules
              and not row_security_active(c.oid) and not exists (select from triggers where not tgisinternal)""";

    private record Found(String column, String wireFormat, boolean checksAtEnd) {}

    static Optional<CopyTarget> lookUp(DataSource dataSource, Table table) {
        if (!table.dialect().writes().hasBinaryCopy() || !DRIVER_PRESENT) {
            return Optional.empty();
        }
        String name = table.quotedName();
        List<Found> found = new Sql(dataSource)
                .list(QUERY, row -> new Found(row.getString(1), row.getString(2), row.getBoolean(3)), name, name, name);
        return found.stream()
                .findFirst()
                .map(first -> new CopyTarget(
                        found.stream().collect(Collectors.toMap(Found::column, Found::wireFormat)),
                        first.checksAtEnd()));
    }

    /** Empty if a column has a type whose binary form we do not know. */
    Optional<List<WireFormat>> formatsOf(List<BoundColumn> fields) {
        List<WireFormat> formats = fields.stream()
                .flatMap(field -> WireFormat.of(wireFormats.get(field.name()), field.column()).stream())
                .toList();
        return formats.size() < fields.size() ? Optional.empty() : Optional.of(formats);
    }

    /** The type of the array that holds a column's values, which is that of texts if we know no other. */
    public String arrayTypeOf(TableColumn column) {
        WireFormat format =
                WireFormat.of(wireFormats.get(column.name()), column).orElse(WireFormat.TEXT);
        return "pg_catalog." + Oid.toString(format.inArray().oid) + "[]";
    }
}
