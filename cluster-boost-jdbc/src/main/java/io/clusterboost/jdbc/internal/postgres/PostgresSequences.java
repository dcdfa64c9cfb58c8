package io.clusterboost.jdbc.internal.postgres;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.dialect.Sequences;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.jdbc.internal.dialect.Table;
import java.util.Optional;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * PostgreSQL leaves a sequence behind the values that are given for its column. Between reading a sequence and
 * {@code setval}, other sessions may pass the new value. So it is either drawn from until it has passed, or set under
 * the lock that {@code alter sequence} takes, for which one must own it.
 */
final class PostgresSequences extends Sequences {

    private static final Log log = LogFactory.getLog(PostgresSequences.class);

    /** Drawing takes no lock, and about a second for a million values. */
    private static final long DRAWN_BY_CHOICE = 1000;

    private static final long DRAWN_AT_MOST = 5_000_000;

    /**
     * @param name as SQL spells it
     * @param steady whether it neither cycles nor lets sessions keep values for later
     */
    private record Sequence(String name, long step, long limit, boolean steady, boolean owned, boolean usable) {}

    @Override
    public Optional<String> movePast(Sql sql, Table table, TableColumn column) {
        Sequence sequence = find(sql, table, column).orElse(null);
        if (sequence == null) {
            return Optional.empty();
        }
        String greatest = "select max(%s) from %s where %1$s <= %s"
                .formatted(table.dialect().quote(column.name()), table.quotedName(), sequence.limit());
        try {
            Optional<Long> past =
                    sql.first("select * from (" + greatest + ") g where max is not null", row -> row.getLong(1));
            if (past.isEmpty() || (sequence.usable() && move(sql, sequence, past.get()))) {
                return Optional.empty();
            }
        } catch (DataAccessException refusal) {
            if (SqlErrors.isTransient(refusal)) {
                throw refusal;
            }
            log.debug("Cannot move " + sequence.name(), refusal);
        }
        String name = "'" + sequence.name().replace("'", "''") + "'";
        return Optional.of("select setval(%s, greatest(nextval(%1$s), (%s)))".formatted(name, greatest));
    }

    @Override
    public boolean ascends(Sql sql, Table table, TableColumn column) {
        return find(sql, table, column).filter(Sequence::steady).isPresent();
    }

    @Override
    public boolean mayDrawFrom(Sql sql, String sequence) {
        String query = "select coalesce(has_sequence_privilege(to_regclass(?), 'usage, update'), true)";
        return sql.first(query, row -> row.getBoolean(1), sequence).orElseThrow();
    }

    private static Optional<Sequence> find(Sql sql, Table table, TableColumn column) {
        String query = """
                select seqrelid::regclass::text, seqincrement, seqmax, seqcache = 1 and not seqcycle,
                       pg_has_role(relowner, 'usage'), has_sequence_privilege(seqrelid, 'usage')
                from pg_sequence join pg_class c on c.oid = seqrelid
                where seqrelid = pg_get_serial_sequence(?, ?)::regclass and seqincrement > 0""";
        return sql.first(
                query,
                row -> new Sequence(
                        row.getString(1),
                        row.getLong(2),
                        row.getLong(3),
                        row.getBoolean(4),
                        row.getBoolean(5),
                        row.getBoolean(6)),
                table.quotedName(),
                column.name());
    }

    private static boolean move(Sql sql, Sequence sequence, long past) {
        long behind = stepsBehind(sql, sequence, past);
        if (behind > DRAWN_BY_CHOICE && sequence.owned() && setUnderLock(sql, sequence, past)) {
            return true;
        }
        if (behind > 0 && behind <= DRAWN_AT_MOST) {
            String draw = "select max(nextval(?::regclass)) from generate_series(1, ?)";
            sql.first(draw, row -> true, sequence.name(), behind);
        }
        return behind <= DRAWN_AT_MOST;
    }

    /** A sequence that has given no value since it was made or restarted shows its place only by giving one. */
    private static long stepsBehind(Sql sql, Sequence sequence, long past) {
        String query = "select greatest(0, least(div(? - coalesce(pg_sequence_last_value(s), nextval(s))::numeric, ?),"
                + " 9e18)) from (select ?::regclass s) named";
        return sql.first(query, row -> row.getLong(1), past, sequence.step(), sequence.name())
                .orElseThrow();
    }

    /** False if a transaction that has used the sequence is slow to end. Others queue meanwhile, so the wait is short. */
    private static boolean setUnderLock(Sql sql, Sequence sequence, long past) {
        try {
            new TransactionTemplate(new JdbcTransactionManager(sql.dataSource())).executeWithoutResult(status -> {
                sql.update("set local lock_timeout = 500");
                sql.update("alter sequence " + sequence.name() + " increment by " + sequence.step());
                long steps = stepsBehind(sql, sequence, past);
                String set = "select setval(s, pg_sequence_last_value(s) + ?) from (select ?::regclass s) named";
                sql.first(set, row -> true, steps * sequence.step(), sequence.name());
            });
            return true;
        } catch (DataAccessException busy) {
            log.debug("Cannot lock " + sequence.name(), busy);
            return false;
        }
    }
}
