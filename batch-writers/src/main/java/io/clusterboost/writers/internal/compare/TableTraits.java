package io.clusterboost.writers.internal.compare;

import io.clusterboost.jdbc.internal.columns.Equality;
import io.clusterboost.jdbc.internal.columns.TableColumn;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * What PostgreSQL's catalog says about a table that bears on comparing rows with it.
 *
 * @param watched whether a subscriber or a constraint that is not yet valid could tell that a row was left unwritten
 * @param checked whether a check constraint sees the whole row that an upsert offers, with its defaults
 * @param mergeable whether the server has {@code MERGE}, and no second unique key makes the order of rows matter
 */
record TableTraits(Map<String, Type> types, boolean watched, boolean checked, boolean mergeable) {

    /** @param exact false for a collation under which different texts are equal */
    record Type(String sql, boolean exact) {}

    private static final String QUERY = """
            with named as (select ?::regclass id),
              tree as (select id from named union select relid from named, pg_partition_tree(id)),
              family as (select id from tree union select relid from named, pg_partition_ancestors(id))
            select attname, format_type(atttypid, atttypmod),
              coalesce((select collisdeterministic from pg_collation where oid = attcollation), true),
              exists (select from pg_publication p, pg_get_publication_tables(pubname::text) t
                      where t.relid in (select id from family))
                or exists (select from pg_get_replication_slots() where plugin <> 'pgoutput'
                           and datoid = (select oid from pg_database where datname = current_database()))
                or exists (select from pg_constraint where conrelid = any (array(select id from tree)) and not convalidated),
              exists (select from pg_constraint where conrelid = any (array(select id from tree)) and contype = 'c'),
              current_setting('server_version_num')::int >= 150000 and not exists (
                select from pg_index where indrelid = any (array(select id from tree)) and (indisunique or indisexclusion)
                group by indrelid having count(*) > 1 or not bool_and(indimmediate))
            from pg_attribute where attrelid = (select id from named) and attnum > 0 and not attisdropped
              and has_table_privilege(attrelid, 'select')
              and not exists (select from pg_inherits join pg_class c on c.oid = inhparent
                              where inhparent = (select id from named) and relkind = 'r')""";

    /** Empty for a user who may not read the whole table, and where a query would also give the rows of its heirs. */
    static Optional<TableTraits> lookUp(Connection connection, String table) throws SQLException {
        try (PreparedStatement query = connection.prepareStatement(QUERY)) {
            query.setString(1, table);
            try (ResultSet row = query.executeQuery()) {
                if (!row.next()) {
                    return Optional.empty();
                }
                TableTraits traits =
                        new TableTraits(new HashMap<>(), row.getBoolean(4), row.getBoolean(5), row.getBoolean(6));
                do {
                    traits.types.put(row.getString(1), new Type(row.getString(2), row.getBoolean(3)));
                } while (row.next());
                return Optional.of(traits);
            }
        }
    }

    Type typeOf(TableColumn column) {
        return Objects.requireNonNull(types.get(column.name()));
    }

    Equality equalityOf(TableColumn column) {
        boolean plainText =
                column.typeName().equals("text") || column.typeName().equals("varchar");
        return plainText && typeOf(column).exact()
                ? new Equality(column, Equality.Kind.EXACT, "")
                : Equality.byType(column, "");
    }
}
