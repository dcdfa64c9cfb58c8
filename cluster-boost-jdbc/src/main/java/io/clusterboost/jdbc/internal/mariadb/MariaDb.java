package io.clusterboost.jdbc.internal.mariadb;

import static io.clusterboost.jdbc.internal.dialect.ErrorKind.CLASH;
import static io.clusterboost.jdbc.internal.dialect.ErrorKind.DATA;
import static io.clusterboost.jdbc.internal.dialect.ErrorKind.DENIED;
import static io.clusterboost.jdbc.internal.dialect.ErrorKind.NO_CONNECTION;
import static io.clusterboost.jdbc.internal.dialect.ErrorKind.NO_PARENT;
import static io.clusterboost.jdbc.internal.dialect.ErrorKind.NO_SUCH_SESSION;
import static io.clusterboost.jdbc.internal.dialect.ErrorKind.NULL_REFUSED;
import static io.clusterboost.jdbc.internal.dialect.ErrorKind.PRESENT;
import static io.clusterboost.jdbc.internal.dialect.ErrorKind.TRANSIENT;

import io.clusterboost.jdbc.internal.dialect.Activity;
import io.clusterboost.jdbc.internal.dialect.Catalog;
import io.clusterboost.jdbc.internal.dialect.ColumnTypes;
import io.clusterboost.jdbc.internal.dialect.Constraints;
import io.clusterboost.jdbc.internal.dialect.ErrorCodes;
import io.clusterboost.jdbc.internal.dialect.OwnColumnTypes;
import io.clusterboost.jdbc.internal.dialect.PlainSql;
import io.clusterboost.jdbc.internal.dialect.Reads;
import io.clusterboost.jdbc.internal.dialect.Replacing;
import io.clusterboost.jdbc.internal.dialect.Sequences;
import io.clusterboost.jdbc.internal.dialect.Sessions;
import io.clusterboost.jdbc.internal.dialect.Snapshots;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.Surroundings;
import io.clusterboost.jdbc.internal.dialect.Undo;
import io.clusterboost.jdbc.internal.dialect.Writes;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Supplier;

/** MariaDB, and what MySQL has in common with it. */
public class MariaDb extends PlainSql {

    private static final ErrorCodes ERRORS = ErrorCodes.byNumber(
            "(org\\.mariadb|com\\.mysql)\\..*",
            Map.of(
                    // A lock wait, a row newer than the snapshot, shutdown, a killed query or session, a read-only
                    // server.
                    TRANSIENT,
                    "1205|1020|1053|1180|1317|1927|1969|3024|4031|1290|1836",
                    DATA,
                    String.join(
                            "|",
                            // A bad label, text, date or geometry, a missing value, an oversized row.
                            "1265|1300|1366|1411|1416|3643|3854|3988|1364|1118",
                            // A check, a view's check, no partition, a value that an index on an expression
                            // refuses.
                            "3819|1369|1526|1748|375[12]|390[3-7]",
                            // A signal, with the usual number or a state of its own.
                            "1644|(?!70100|S[01]|XA)[5-9I-Z]\\w{4}"),
                    NULL_REFUSED,
                    "1048|1364",
                    CLASH,
                    "1062|1586",
                    NO_PARENT,
                    "1216|1452",
                    PRESENT,
                    "1060|1061|1062",
                    NO_CONNECTION,
                    "1044|1049",
                    DENIED,
                    "1142|1143",
                    NO_SUCH_SESSION,
                    "1094"));

    public MariaDb() {
        super("MariaDB");
    }

    MariaDb(String name) {
        super(name);
    }

    @Override
    public boolean isSpokenBy(DatabaseMetaData server) throws SQLException {
        return name().equalsIgnoreCase(productOf(server));
    }

    /** MySQL's driver calls every server MySQL. */
    private static String productOf(DatabaseMetaData server) throws SQLException {
        String product = server.getDatabaseProductName();
        return product.equalsIgnoreCase("MySQL")
                        && server.getDatabaseProductVersion().contains("MariaDB")
                ? "MariaDB"
                : product;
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
    public OwnColumnTypes ownTables() {
        return new OwnColumnTypes(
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
    public Surroundings surroundings() {
        return new MariaDbSurroundings("innodb_sys_tables");
    }

    @Override
    public Optional<Snapshots> snapshots() {
        return Optional.of(new MariaDbSnapshots());
    }

    @Override
    public ErrorCodes errorCodes() {
        return ERRORS;
    }

    @Override
    public Catalog catalog(Connection connection) {
        return new MariaDbCatalog(this, connection);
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
    public Replacing replacing() {
        return new MariaDbReplacing();
    }

    @Override
    public Activity activity() {
        return new MariaDbActivity();
    }

    @Override
    public Constraints constraints() {
        return new MariaDbConstraints();
    }

    @Override
    public Sequences sequences() {
        return new MariaDbSequences("select nextval(%s) from dual where 1 = 0");
    }

    @Override
    public Writes writes() {
        return new MariaDbWrites();
    }

    /** Gives variables of the session the values of expressions. The session keeps the earlier ones meanwhile. */
    static Undo set(Connection connection, Map<String, String> variables) throws SQLException {
        StringJoiner change = new StringJoiner(", ", "set ", "");
        StringJoiner back = new StringJoiner(", ", "set ", "");
        variables.forEach((name, value) -> {
            // Named after the change, so that two changes to one variable can nest.
            String kept = "@cb_" + Integer.toHexString((name + value).hashCode());
            change.add("%1$s = @@%2$s, %2$s = %3$s".formatted(kept, name, value));
            back.add(name + " = " + kept);
        });
        execute(connection, change.toString());
        return () -> execute(connection, back.toString());
    }

    static boolean isOwnDriver(Connection connection) throws SQLException {
        return connection.getMetaData().getDriverName().startsWith("MariaDB");
    }

    private static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private static final class MariaDbSessions extends Sessions {

        private static final int INCOMPLETE_ROLLBACK = 1196;

        @Override
        public <T> T withLockTimeout(Sql sql, Duration limit, Supplier<T> work) {
            long seconds = (millis(limit) + 999) / 1000;
            return withSetting(sql, "@@innodb_lock_wait_timeout", "set innodb_lock_wait_timeout = ", seconds, work);
        }

        @Override
        public List<String> withShortLockWait(String ddl) {
            return List.of(
                    "set @cb_lock_wait = @@lock_wait_timeout, lock_wait_timeout = 1",
                    ddl,
                    "set lock_wait_timeout = @cb_lock_wait");
        }

        @Override
        public boolean rollbackLeftWrites(Connection connection) throws SQLException {
            try (Statement statement = connection.createStatement()) {
                return Catalog.all(statement.executeQuery("show warnings"), row -> row.getInt("Code"))
                        .contains(INCOMPLETE_ROLLBACK);
            }
        }

        @Override
        public String id() {
            return "connection_id()";
        }

        @Override
        public Optional<String> ending(long id) {
            return Optional.of("kill connection " + id);
        }

        @Override
        public String grantToEnd() {
            return "GRANT CONNECTION ADMIN ON *.* TO <this user> (MySQL: CONNECTION_ADMIN), or one user for all nodes";
        }
    }
}
