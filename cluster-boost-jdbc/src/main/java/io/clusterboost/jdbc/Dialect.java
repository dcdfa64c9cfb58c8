package io.clusterboost.jdbc;

import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import javax.sql.DataSource;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcTemplate;

/** The SQL that every module needs and that differs between databases. */
public enum Dialect {
    POSTGRESQL,
    /** MariaDB and MySQL. */
    MARIADB,
    H2,
    ORACLE,
    SQL_SERVER;

    /** Asks the database, so keep the answer. */
    public static Dialect of(DataSource dataSource) {
        ConnectionCallback<Dialect> detect = connection -> of(connection.getMetaData());
        return Objects.requireNonNull(new JdbcTemplate(dataSource).execute(detect));
    }

    public static Dialect of(DatabaseMetaData metaData) throws SQLException {
        String product = metaData.getDatabaseProductName();
        return switch (product.toLowerCase(Locale.ROOT)) {
            case "postgresql" -> POSTGRESQL;
            case "mariadb", "mysql" -> MARIADB;
            case "h2" -> H2;
            case "oracle" -> ORACLE;
            case "microsoft sql server" -> SQL_SERVER;
            default ->
                throw new IllegalStateException("The database '" + product
                        + "' is not supported. Use PostgreSQL, MariaDB, MySQL, H2, Oracle or SQL Server.");
        };
    }

    /** Quotes one identifier, spelled as the catalog spells it. */
    public String quote(String identifier) {
        return switch (this) {
            case MARIADB -> '`' + identifier.replace("`", "``") + '`';
            case SQL_SERVER -> '[' + identifier.replace("]", "]]") + ']';
            case POSTGRESQL, H2, ORACLE -> '"' + identifier.replace("\"", "\"\"") + '"';
        };
    }

    /** The clause, to follow an {@code order by}, that passes over some rows and keeps the next ones. */
    public String slice(long skip, long rows) {
        return this == MARIADB
                ? " limit " + rows + " offset " + skip
                : " offset " + skip + " rows fetch next " + rows + " rows only";
    }

    /**
     * Statements that run this DDL, and give up if its table stays locked for about a second. Run all of them on one
     * connection, also after one has failed. H2 and Oracle give up by themselves.
     */
    public List<String> withShortLockWait(String ddl) {
        return switch (this) {
            case POSTGRESQL -> List.of("do $$ begin set local lock_timeout = '1s'; " + ddl + "; end $$");
            case MARIADB ->
                List.of(
                        "set @cb_lock_wait = @@lock_wait_timeout, lock_wait_timeout = 1",
                        ddl,
                        "set lock_wait_timeout = @cb_lock_wait");
            case SQL_SERVER -> List.of("set lock_timeout 1000", ddl, "set lock_timeout -1");
            case H2, ORACLE -> List.of(ddl);
        };
    }

    /** An expression for the database's clock in milliseconds since the epoch, in any session time zone. */
    public String nowMillis() {
        return switch (this) {
            case POSTGRESQL -> "cast(extract(epoch from clock_timestamp()) * 1000 as bigint)";
            case MARIADB -> "(timestampdiff(microsecond, '1970-01-01', utc_timestamp(3)) div 1000)";
            case H2 -> "cast(extract(epoch from current_timestamp) * 1000 as bigint)";
            case ORACLE ->
                "(round((cast(sys_extract_utc(systimestamp) as date) - date '1970-01-01') * 86400) * 1000"
                        + " + to_number(to_char(systimestamp, 'FF3')))";
            case SQL_SERVER -> "datediff_big(millisecond, '1970-01-01', sysutcdatetime())";
        };
    }
}
