package io.clusterboost.jdbc.internal.postgres;

import static io.clusterboost.jdbc.internal.dialect.Snapshots.execute;
import static io.clusterboost.jdbc.internal.dialect.Snapshots.texts;

import io.clusterboost.jdbc.internal.dialect.Catalog;
import io.clusterboost.jdbc.internal.dialect.Snapshots;
import io.clusterboost.jdbc.internal.dialect.Surroundings;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * PostgreSQL's exported snapshots. A holder shows its id after the name in its {@code application_name}, so the server
 * itself says who can be joined. It locks no table, and so no {@code alter table} waits for it. All settings end with
 * their transaction, as PgBouncer needs.
 */
final class PostgresSnapshots implements Snapshots.Shared {

    private static final String REPEATABLE = "set transaction isolation level repeatable read; ";

    /** A server that has been restarted gives the same ids to other snapshots, so a holder's id ends with this. */
    private static final String DIGEST = "left(md5(txid_current_snapshot()::text), 10)";

    /** No such snapshot, before and since version 17, and an exporter that has just ended. */
    private static final Set<String> HOLDER_GONE = Set.of("22023", "42704", "55000");

    /** For a frozen reader of a page. One that works is silent only while it maps the rows. */
    private static final String READER_LIMITS =
            "; set local idle_in_transaction_session_timeout = '30s'; set local tcp_user_timeout = '30s'";

    private static final String NAMED = " from pg_stat_activity where split_part(application_name, ' ', 1) = ?";
    private static final String IN_THE_WAY = "select concat(pid, ' ', split_part(application_name, ' ', 2))" + NAMED
            + " and pid in (select unnest(pg_blocking_pids(pid)) from pg_locks where not granted)";
    private static final String END = "select pg_terminate_backend(pid)" + NAMED
            + " and pid <> pg_backend_pid() and pg_has_role(usesysid, 'usage')";

    /**
     * An old snapshot finds a truncated or rewritten table empty, and a name leads to today's table. The catalog's
     * tables show the snapshot's time and its functions show the present, so they differ if that has happened.
     */
    private static final String REPLACED = """
            select present.identity
            from pg_locks
              cross join lateral pg_identify_object('pg_class'::regclass, relation, 0) present
              left join pg_class past on past.oid = relation
            where pid = pg_backend_pid() and locktype = 'relation' and relation >= 16384
              and present.type in ('table', 'view', 'materialized view') and present.schema not like 'pg\\_temp%'
              and case when past.oid is null then coalesce(pg_partition_root(relation), relation) = relation
                else past.relfilenode <> coalesce(pg_relation_filenode(relation), 0)
                  or present.name <> quote_ident(past.relname)
                  or present.schema <> past.relnamespace::regnamespace::text
                  or (not past.relispartition and pg_partition_root(relation) <> relation)
                  or exists (select from pg_inherits where inhparent = relation
                    and (pg_table_is_visible(inhrelid) is null
                      or pg_partition_root(inhrelid) is distinct from pg_partition_root(relation)))
                end""";

    @Override
    public void begin(Connection connection, String name) throws SQLException {
        execute(connection, REPEATABLE + naming(name));
    }

    @Override
    public boolean join(Connection connection, String name, String holder, boolean streamed) throws SQLException {
        String[] idAndDigest = holder.split("/", 2);
        try (Statement statement = connection.createStatement()) {
            boolean atRows = statement.execute(REPEATABLE + "set transaction snapshot '" + idAndDigest[0] + "'; "
                    + naming(name) + (streamed ? "" : READER_LIMITS) + "; select " + DIGEST);
            while (!atRows) {
                atRows = statement.getMoreResults();
            }
            return Catalog.all(statement.getResultSet(), Surroundings::text).contains(idAndDigest[1]);
        } catch (SQLException failure) {
            if (HOLDER_GONE.contains(String.valueOf(failure.getSQLState()))) {
                return false;
            }
            throw failure;
        }
    }

    @Override
    public String hold(Connection connection, String name) throws SQLException {
        String export = "select split_part(set_config('application_name', ? || pg_export_snapshot() || '/' || " + DIGEST
                + ", true), ' ', 2), set_config('idle_in_transaction_session_timeout', ?, true)";
        return texts(connection, export, name + " ", SILENT_SECONDS + "s").get(0);
    }

    @Override
    public List<String> holders(Connection connection, String name) throws SQLException {
        return sessions(connection, "select split_part(application_name, ' ', 2)" + NAMED, name).stream()
                // Anybody can call a session anything, and the id becomes part of a statement.
                .filter(id -> id.matches("[0-9A-F-]+/[0-9a-f]+"))
                .sorted()
                .toList();
    }

    @Override
    public Optional<String> replacedTable(Connection connection) throws SQLException {
        return texts(connection, REPLACED).stream().findFirst();
    }

    /** A long query can be in the way of any schema change, and a holder in that of an index built concurrently. */
    @Override
    public boolean endIfInTheWay(Connection connection, String name, Rows rows) throws SQLException {
        List<String> blocking = new ArrayList<>(sessions(connection, IN_THE_WAY, name));
        if (blocking.isEmpty()) {
            return false;
        }
        execute(connection, "select pg_sleep(1)");
        blocking.retainAll(sessions(connection, IN_THE_WAY, name));
        if (blocking.stream().anyMatch(session -> !session.endsWith(" "))) {
            end(connection, name);
            return true;
        }
        for (String reader : blocking) {
            sessions(connection, END + " and pid = " + Long.parseLong(reader.strip()), name);
        }
        return false;
    }

    @Override
    public void end(Connection connection, String name) throws SQLException {
        sessions(connection, END, name);
    }

    @Override
    public void copy(Connection connection, String table, Query query, Rows rows) throws SQLException {
        execute(connection, naming(table));
        query.between(
                        "create table " + table + " as select q.*, row_number() over () as " + ROW_NUMBER + " from (",
                        ") q")
                .runOn(connection);
        connection.commit();
    }

    @Override
    public List<String> indexing(String table, String order) {
        return List.of(
                "create index on " + table + " (" + (order.isEmpty() ? ROW_NUMBER : order) + ")", "analyze " + table);
    }

    private static String naming(String name) {
        return "set local application_name = '" + name + "'";
    }

    /** A transaction would otherwise go on seeing the sessions that it saw first. */
    private static List<String> sessions(Connection connection, String query, String name) throws SQLException {
        execute(connection, "select pg_stat_clear_snapshot()");
        return texts(connection, query, name);
    }
}
