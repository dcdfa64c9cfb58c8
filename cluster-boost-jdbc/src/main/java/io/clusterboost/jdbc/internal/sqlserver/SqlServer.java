package io.clusterboost.jdbc.internal.sqlserver;

import static io.clusterboost.jdbc.internal.dialect.ErrorKind.CLASH;
import static io.clusterboost.jdbc.internal.dialect.ErrorKind.DATA;
import static io.clusterboost.jdbc.internal.dialect.ErrorKind.DENIED;
import static io.clusterboost.jdbc.internal.dialect.ErrorKind.NO_PARENT;
import static io.clusterboost.jdbc.internal.dialect.ErrorKind.NULL_REFUSED;
import static io.clusterboost.jdbc.internal.dialect.ErrorKind.PRESENT;
import static io.clusterboost.jdbc.internal.dialect.ErrorKind.TRANSIENT;

import io.clusterboost.jdbc.internal.columns.KeyFit;
import io.clusterboost.jdbc.internal.dialect.Catalog;
import io.clusterboost.jdbc.internal.dialect.ClockFunctions;
import io.clusterboost.jdbc.internal.dialect.Clocks;
import io.clusterboost.jdbc.internal.dialect.ColumnTypes;
import io.clusterboost.jdbc.internal.dialect.ErrorCodes;
import io.clusterboost.jdbc.internal.dialect.OwnColumnTypes;
import io.clusterboost.jdbc.internal.dialect.PlainSql;
import io.clusterboost.jdbc.internal.dialect.Reads;
import io.clusterboost.jdbc.internal.dialect.Sessions;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.Surroundings;
import io.clusterboost.jdbc.internal.dialect.Writes;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/** SQL Server. */
public final class SqlServer extends PlainSql {

    private static final ErrorCodes ERRORS = ErrorCodes.byNumber(
            "com\\.microsoft\\.sqlserver\\..*",
            Map.of(
                    // A deadlock, a lock wait, a conflict under snapshot isolation.
                    TRANSIENT,
                    "1205|1222|3960",
                    // Overflows, failed conversions, a view's check, long values, and what a trigger throws.
                    DATA,
                    "220|241|242|245|550|2628|8114|8115|[5-9]\\d{4}",
                    NULL_REFUSED,
                    "515",
                    CLASH,
                    "2601|2627",
                    NO_PARENT,
                    "547",
                    PRESENT,
                    "1913|2627|2705|2714",
                    DENIED,
                    "229"));

    public SqlServer() {
        super("SQL Server");
    }

    @Override
    public boolean isSpokenBy(DatabaseMetaData server) throws SQLException {
        return "Microsoft SQL Server".equalsIgnoreCase(server.getDatabaseProductName());
    }

    @Override
    public String quote(String identifier) {
        return '[' + identifier.replace("]", "]]") + ']';
    }

    @Override
    public String nowMillis() {
        return "datediff_big(millisecond, '1970-01-01', sysutcdatetime())";
    }

    @Override
    public OwnColumnTypes ownTables() {
        return new OwnColumnTypes(
                "bigint", "nvarchar(200) collate Latin1_General_BIN2", "nvarchar(max)", "varbinary(max)");
    }

    @Override
    public Sessions sessions() {
        return new SqlServerSessions();
    }

    @Override
    public Surroundings surroundings() {
        return new SqlServerSurroundings();
    }

    @Override
    public ErrorCodes errorCodes() {
        return ERRORS;
    }

    @Override
    public Catalog catalog(Connection connection) {
        return new Catalog(this, connection);
    }

    @Override
    public ColumnTypes types() {
        return new SqlServerTypes();
    }

    @Override
    public Reads reads() {
        return new SqlServerReads();
    }

    @Override
    public Writes writes() {
        return new SqlServerWrites();
    }

    private static final class SqlServerSessions extends Sessions {

        @Override
        public <T> T withLockTimeout(Sql sql, Duration limit, Supplier<T> work) {
            return withSetting(sql, "@@lock_timeout", "set lock_timeout ", millis(limit), work);
        }

        @Override
        public List<String> withShortLockWait(String ddl) {
            return List.of("set lock_timeout 1000", ddl, "set lock_timeout -1");
        }

        @Override
        public String id() {
            return "@@spid";
        }

        @Override
        public Optional<String> ending(long id) {
            return Optional.of("kill " + id);
        }

        @Override
        public String grantToEnd() {
            return "GRANT ALTER ANY CONNECTION TO <this login>";
        }
    }

    private static final class SqlServerTypes extends ColumnTypes {

        @Override
        public Class<?> javaType(int jdbcType, String typeName, int size) {
            return switch (lower(typeName)) {
                case "uniqueidentifier", "uuid" -> UUID.class;
                case "datetimeoffset" -> OffsetDateTime.class;
                case "geometry", "geography" -> byte[].class;
                default -> super.javaType(jdbcType, typeName, size);
            };
        }

        @Override
        public boolean isText(int jdbcType, String typeName) {
            return typeName.equals("json") || super.isText(jdbcType, typeName);
        }
    }

    private static final class SqlServerReads extends Reads {

        private static final int LONGEST_KEY = 8000;

        /** The driver sends a time as a datetime, which counts in 300ths of a second and differs from what was read. */
        @Override
        public KeyFit keyFit(String column, int jdbcType, String typeName, int size) {
            return switch (typeName.toLowerCase(Locale.ROOT)) {
                case "datetimeoffset", "uniqueidentifier" -> KeyFit.onlyIf(true);
                case "datetime", "time", "hierarchyid", "geometry", "geography" -> KeyFit.onlyIf(false);
                default -> size > LONGEST_KEY ? KeyFit.onlyIf(false) : super.keyFit(column, jdbcType, typeName, size);
            };
        }

        /** The driver sends all text as Unicode, which compares in another order than a varchar sorts in. */
        @Override
        public String textPlaceholder(int jdbcType) {
            return jdbcType == Types.VARCHAR || jdbcType == Types.CHAR ? "cast(? as varchar(8000))" : "?";
        }
    }

    private static final class SqlServerWrites extends Writes {

        /** A list of rows has one type for each column, which rounds every decimal to the fewest places among them. */
        @Override
        public boolean takesManyRows() {
            return false;
        }

        @Override
        public String merge(String table, String clauses) {
            return "merge into " + table + " with (holdlock) t using (select 1 as one) s" + clauses + ";";
        }

        /** The driver would send a time as a datetime, which rounds it to 300ths of a second. */
        @Override
        public void bindOther(PreparedStatement statement, int place, Object value) throws SQLException {
            if (value instanceof LocalTime time) {
                statement.setString(place, time.format(DateTimeFormatter.ISO_LOCAL_TIME));
            } else {
                super.bindOther(statement, place, value);
            }
        }
    }

    private static final class SqlServerSurroundings extends Surroundings {

        @Override
        public Clocks clocks() {
            return ClockFunctions.SQL_SERVER;
        }

        @Override
        public String anyOrder() {
            return " order by (select null)";
        }
    }
}
