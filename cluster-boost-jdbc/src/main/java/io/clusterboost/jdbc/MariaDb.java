package io.clusterboost.jdbc;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** MariaDB, and what MySQL has in common with it. */
class MariaDb extends PlainSql {

    MariaDb() {
        super("MariaDB");
    }

    MariaDb(String name) {
        super(name);
    }

    @Override
    public String scriptName() {
        return "mariadb";
    }

    @Override
    public String quote(String identifier) {
        return '`' + identifier.replace("`", "``") + '`';
    }

    @Override
    public String slice(long skip, long rows) {
        return " limit " + rows + " offset " + skip;
    }

    @Override
    public String nowMillis() {
        return "(timestampdiff(microsecond, '1970-01-01', utc_timestamp(3)) div 1000)";
    }

    @Override
    public OwnTables ownTables() {
        return new OwnTables(
                "bigint",
                "varchar(200) character set utf8mb4 collate utf8mb4_bin",
                "longtext character set utf8mb4",
                "longblob");
    }

    @Override
    public Sessions sessions() {
        return new MariaDbSessions();
    }

    @Override
    public Catalog catalog() {
        return new Catalog(this);
    }

    @Override
    public ColumnTypes types() {
        return new MariaDbTypes();
    }

    @Override
    public Reads reads() {
        return new MariaDbReads();
    }

    @Override
    public Writes writes() {
        return new MariaDbWrites();
    }

    private static final class MariaDbSessions extends Sessions {

        @Override
        public <T> T withLockTimeout(Sql sql, Duration limit, Supplier<T> work) {
            long seconds = (millis(limit) + 999) / 1000;
            return withSetting(sql, "@@innodb_lock_wait_timeout", "set innodb_lock_wait_timeout = ", seconds, work);
        }

        @Override
        List<String> withShortLockWait(String ddl) {
            return List.of(
                    "set @cb_lock_wait = @@lock_wait_timeout, lock_wait_timeout = 1",
                    ddl,
                    "set lock_wait_timeout = @cb_lock_wait");
        }

        @Override
        String id() {
            return "connection_id()";
        }

        @Override
        Optional<String> ending(long id) {
            return Optional.of("kill connection " + id);
        }

        @Override
        String grantToEnd() {
            return "GRANT CONNECTION ADMIN ON *.* TO <this user> (MySQL: CONNECTION_ADMIN), or one user for all nodes";
        }
    }
}
