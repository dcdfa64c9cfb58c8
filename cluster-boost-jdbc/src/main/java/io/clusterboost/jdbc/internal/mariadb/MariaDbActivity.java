package io.clusterboost.jdbc.internal.mariadb;

import io.clusterboost.jdbc.internal.dialect.Activity;
import io.clusterboost.jdbc.internal.dialect.Catalog;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.jdbc.internal.dialect.Table;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.springframework.dao.DataAccessException;

/** A stamp is the start of its statement, and InnoDB lists a transaction only once that has reached a table. */
final class MariaDbActivity extends Activity {

    /** InnoDB renews its list only when nobody has read it for a tenth of a second. */
    private static final int RENEWAL_MILLIS = 110;

    private static final int MOST_TRIES = 30;

    @Override
    public Look look(Sql sql) {
        Instant now = now(sql);
        long running = sql.first(
                        "select coalesce(max(time) + 1, 0) from information_schema.processlist"
                                + " where command in ('Query', 'Execute', 'Bulk_execute') and id <> connection_id()",
                        row -> row.getLong(1))
                .orElseThrow();
        return new Look(
                now.minusSeconds(running),
                sql.connected("look at the open transactions", connection -> open(connection)));
    }

    /** The list is fresh if it shows this very query, in a transaction that is begun for that purpose. */
    private static Set<String> open(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (int tries = 0; tries < MOST_TRIES; tries++) {
                statement.execute("start transaction with consistent snapshot");
                List<String> open;
                try {
                    open = Catalog.all(
                            statement.executeQuery("""
                            select case when trx_query like '%%%s%%' then ''
                                when trx_mysql_thread_id = 0 then if(trx_rows_modified > 0, '*', '-')
                                else concat(trx_mysql_thread_id, '@', date_format(trx_started, '%%d%%H%%i%%s')) end
                            from information_schema.innodb_trx""".formatted(UUID.randomUUID())), row -> row.getString(1));
                } finally {
                    statement.execute("commit");
                }
                if (open.contains("")) {
                    return open.stream().filter(name -> !name.matches("-?")).collect(Collectors.toSet());
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(
                        RENEWAL_MILLIS + ThreadLocalRandom.current().nextInt(RENEWAL_MILLIS)));
            }
        }
        throw new IllegalStateException("InnoDB does not renew its list of open transactions. Have whatever else reads"
                + " information_schema.innodb_trx do so less often than ten times a second.");
    }

    @Override
    public Optional<String> blindSpot(Sql sql, Table table) {
        try {
            finds(sql, "select 1 from information_schema.innodb_trx");
        } catch (DataAccessException failure) {
            if (SqlErrors.isTransient(failure)) {
                throw failure;
            }
            return Optional.of("the user cannot see the open transactions. Grant it PROCESS on *.*.");
        }
        String applying = "select 1 from information_schema.processlist where command like 'Slave%'"
                + " or (user = 'system user' and command in ('Connect', 'Query'))";
        if (finds(sql, "select 1 from dual where @@read_only") || finds(sql, applying)) {
            return Optional.of("a replica does not know which transactions are open. Read from the primary.");
        }
        return finds(
                        sql,
                        "select 1 from information_schema.tables where table_schema = ? and table_name = ? and engine = 'InnoDB'",
                        table.schema(),
                        table.name())
                ? Optional.empty()
                : Optional.of("only InnoDB lists its open transactions. Name a table of that engine.");
    }

    /** Stamps are compared as local times, of which an hour repeats when the clocks go back. */
    @Override
    public String earliestStamp(Instant instant) {
        long seconds = Math.max(1, instant.getEpochSecond());
        return "least(from_unixtime(%d), from_unixtime(%d) - interval 1 hour)".formatted(seconds, seconds + 3600);
    }
}
