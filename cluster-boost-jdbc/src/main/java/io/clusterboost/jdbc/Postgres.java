package io.clusterboost.jdbc;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** PostgreSQL. */
final class Postgres extends PlainSql {

    Postgres() {
        super("PostgreSQL");
    }

    @Override
    public String nowMillis() {
        return "cast(extract(epoch from clock_timestamp()) * 1000 as bigint)";
    }

    @Override
    public OwnTables ownTables() {
        return new OwnTables("bigint", "varchar(200)", "text", "bytea");
    }

    @Override
    public Sessions sessions() {
        return new PostgresSessions();
    }

    @Override
    public Catalog catalog() {
        return new Catalog(this);
    }

    @Override
    public ColumnTypes types() {
        return new PostgresTypes();
    }

    @Override
    public Reads reads() {
        return new PostgresReads();
    }

    @Override
    public Writes writes() {
        return new PostgresWrites();
    }

    private static final class PostgresSessions extends Sessions {

        @Override
        public <T> T withLockTimeout(Sql sql, Duration limit, Supplier<T> work) {
            sql.update("set local lock_timeout = " + millis(limit));
            return work.get();
        }

        @Override
        List<String> withShortLockWait(String ddl) {
            return List.of("do $$ begin set local lock_timeout = '1s'; " + ddl + "; end $$");
        }

        /** Each holds a slot in the shared lock table. */
        @Override
        public boolean releasesSavepoints() {
            return true;
        }

        @Override
        Optional<String> endingHolderOf(String tableAndCondition) {
            return Optional.of(
                    "select pg_terminate_backend(pid) from pg_stat_activity where backend_xid in (select xmax from "
                            + tableAndCondition + ")");
        }

        @Override
        String grantToEnd() {
            return "GRANT pg_signal_backend TO <this user>, or one role for all nodes";
        }
    }
}
