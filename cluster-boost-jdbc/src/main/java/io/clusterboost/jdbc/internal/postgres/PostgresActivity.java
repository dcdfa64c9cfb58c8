package io.clusterboost.jdbc.internal.postgres;

import io.clusterboost.jdbc.internal.dialect.Activity;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.Table;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Optional;
import java.util.Set;
import org.springframework.util.Assert;

/** Every transaction holds a lock from its start, and {@code pg_locks} shows it to any role. */
final class PostgresActivity extends Activity {

    /** A prepared transaction has no process, and loses its name when the server restarts. Vacuum has no user. */
    private static final String OPEN = """
            select distinct case when virtualtransaction like '-1/%' then '*' else virtualtransaction end
            from pg_locks l
            where l.pid is distinct from pg_backend_pid() and locktype in ('virtualxid', 'transactionid')
              and not exists (select from pg_stat_activity a
                              where a.pid = l.pid and (usesysid is null or datname <> current_database()))""";

    @Override
    public Look look(Sql sql) {
        Instant time = now(sql);
        return new Look(time, Set.copyOf(sql.list(OPEN, row -> row.getString(1))));
    }

    @Override
    public Optional<String> blindSpot(Sql sql, Table table) {
        String subscribed = "select 1 from pg_subscription_rel where srrelid = ?::regclass"
                + " or srrelid in (select relid from pg_partition_tree(?::regclass))";
        if (finds(sql, "select 1 where pg_is_in_recovery()")
                || finds(sql, subscribed, table.quotedName(), table.quotedName())) {
            return Optional.of(
                    "a standby or a subscriber does not know which transactions are open. Read from the primary.");
        }
        String foreign = "select 1 from pg_foreign_table where ftrelid = ?::regclass"
                + " or ftrelid in (select relid from pg_partition_tree(?::regclass))";
        return finds(sql, foreign, table.quotedName(), table.quotedName())
                ? Optional.of("the transactions of a foreign table cannot be seen. Read from the server that holds it.")
                : Optional.empty();
    }

    @Override
    public Duration lagOf(Sql standby, Sql primary) {
        String written = primary.first("select pg_current_wal_flush_lsn()::text", row -> row.getString(1))
                .orElseThrow();
        Instant now = now(primary);
        String query =
                "select pg_is_in_recovery(), pg_last_wal_replay_lsn() >= ?::pg_lsn, pg_last_xact_replay_timestamp()";
        Sql.Row<Duration> lag = row -> {
            Assert.state(row.getBoolean(1), "The database that was given as a standby is none");
            if (row.getBoolean(2)) {
                return Duration.ZERO;
            }
            OffsetDateTime replayed = row.getObject(3, OffsetDateTime.class);
            Assert.state(replayed != null, "The standby is behind, and has replayed no commit since it started");
            return Duration.between(replayed.toInstant(), now);
        };
        return standby.first(query, lag, written).orElseThrow();
    }
}
