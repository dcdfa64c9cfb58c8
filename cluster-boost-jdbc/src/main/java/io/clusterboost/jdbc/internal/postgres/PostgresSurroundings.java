package io.clusterboost.jdbc.internal.postgres;

import io.clusterboost.jdbc.internal.dialect.ClockFunctions;
import io.clusterboost.jdbc.internal.dialect.Clocks;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.Surroundings;
import io.clusterboost.jdbc.internal.dialect.Table;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** PostgreSQL's {@link Surroundings}. */
final class PostgresSurroundings extends Surroundings {

    private static final Pattern SETTING = Pattern.compile("(?i)current_setting\\s*\\(\\s*'(\\w+\\.[\\w.]+)'");

    /** The server does not list an application's settings, so they are found where they are read. */
    private static final String READERS_OF_SETTINGS = """
            select concat(pg_get_expr(polqual, polrelid), pg_get_expr(polwithcheck, polrelid)) from pg_policy
            union all
            select pg_get_expr(adbin, adrelid) from pg_attrdef where adbin::text ~ ':funcid (2077|3294) '
            union all
            select pg_get_ruledef(oid) from pg_rewrite where oid >= 16384 and ev_action::text ~ ':funcid (2077|3294) '
            union all
            select pg_get_functiondef(oid) from pg_proc
            where oid >= 16384 and prokind = 'f' and prorettype <> 'trigger'::regtype
              and (prosrc = '' or prosrc ~* 'current_setting')""";

    /** A crash keeps an unlogged table's file. It resets the statistics, and a failover brings another server. */
    private static final String STORAGE = """
            select concat(relnamespace::regnamespace, '.', relname),
              concat(pg_relation_filenode(oid), case when relpersistence = 'u' then
                (select concat(extract(epoch from stats_reset), extract(epoch from pg_postmaster_start_time()))
                 from pg_stat_bgwriter) end)
            from pg_class
            where relkind = 'r'
              and oid = any (array(select to_regclass(?) union all select relid from pg_partition_tree(to_regclass(?))))""";

    @Override
    public Clocks clocks() {
        return ClockFunctions.POSTGRESQL;
    }

    @Override
    public Optional<String> zoneQuery() {
        return Optional.of("show time zone");
    }

    @Override
    public Optional<String> settingZoneInTransaction(String zone) {
        return Optional.of("set local time zone '" + zone + "'");
    }

    @Override
    public Map<String, String> variables(Sql sql, Connection connection, String statement) throws SQLException {
        List<String> texts = new ArrayList<>(sql.list(connection, READERS_OF_SETTINGS, Surroundings::text));
        texts.add(statement);
        Map<String, String> values = valuesOf(
                SETTING,
                texts,
                name -> sql.list(connection, "select current_setting(?, true)", Surroundings::text, name));
        sql.list(connection, "select current_user where current_user <> session_user", Surroundings::text)
                .forEach(role -> values.put("role", role));
        return values;
    }

    @Override
    public Map<String, String> storageOf(Sql sql, Table table) {
        return pairs(sql, STORAGE, table.quotedName(), table.quotedName());
    }

    /** One scan, which ends at the limit. */
    @Override
    public Optional<Long> countBelow(Sql sql, Table table, long most) {
        String query = "select count(*) from (select from " + table.quotedName() + " limit " + most + ") counted";
        return sql.first(query, row -> row.getLong(1)).filter(rows -> rows < most);
    }

    @Override
    public Optional<String> viewText(Sql sql, String schema, String view) {
        // By the catalog, since to_regclass fails for a schema that the user may not use.
        return sql.first(
                "select pg_get_viewdef(c.oid) from pg_class c join pg_namespace n on n.oid = relnamespace"
                        + " where relkind = 'v' and relname = cast(? as name)"
                        + " and (nspname = cast(? as name) or (? and pg_table_is_visible(c.oid)))",
                Surroundings::text,
                folded(view),
                folded(schema),
                schema.isEmpty());
    }

    private static String folded(String name) {
        return name.startsWith("\"") ? unquoted(name) : name.toLowerCase(Locale.ROOT);
    }
}
