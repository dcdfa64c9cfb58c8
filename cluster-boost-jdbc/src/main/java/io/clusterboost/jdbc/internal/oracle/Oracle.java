package io.clusterboost.jdbc.internal.oracle;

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
import io.clusterboost.jdbc.internal.dialect.KeyJoins;
import io.clusterboost.jdbc.internal.dialect.OwnColumnTypes;
import io.clusterboost.jdbc.internal.dialect.PlainSql;
import io.clusterboost.jdbc.internal.dialect.Reads;
import io.clusterboost.jdbc.internal.dialect.Sessions;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.Surroundings;
import io.clusterboost.jdbc.internal.dialect.Writes;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;

/** Oracle. It has no lock timeout for an update, and no uncommitted read by which to find a session. */
public final class Oracle extends PlainSql {

    private static final ErrorCodes ERRORS = ErrorCodes.byNumber(
            "oracle\\..*",
            Map.of(
                    // A deadlock, a busy row, a transaction that cannot be serialized.
                    TRANSIENT,
                    "60|54|30006|8177",
                    // A long value, a null, text that is no number, a view's check, no partition, a trigger's refusal.
                    DATA,
                    "12899|1407|1722|1402|14400|20\\d{3}",
                    NULL_REFUSED,
                    "1400|1407",
                    CLASH,
                    "1",
                    NO_PARENT,
                    "2291",
                    PRESENT,
                    "1|955|1430",
                    DENIED,
                    "1031|41900"));

    public Oracle() {
        super("Oracle");
    }

    @Override
    public String nowMillis() {
        return "(round((cast(sys_extract_utc(systimestamp) as date) - date '1970-01-01') * 86400) * 1000"
                + " + to_number(to_char(systimestamp, 'FF3')))";
    }

    @Override
    public OwnColumnTypes ownTables() {
        return new OwnColumnTypes("number(19)", "varchar2(200 char)", "clob", "blob");
    }

    @Override
    public Sessions sessions() {
        return new Sessions();
    }

    @Override
    public Surroundings surroundings() {
        return new OracleSurroundings();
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
        return new OracleTypes();
    }

    @Override
    public Reads reads() {
        return new OracleReads();
    }

    @Override
    public Writes writes() {
        return new OracleWrites();
    }

    private static final class OracleTypes extends ColumnTypes {

        @Override
        public Class<?> javaType(int jdbcType, String typeName, int size) {
            return switch (lower(typeName)) {
                case "binary_float" -> Float.class;
                case "binary_double" -> Double.class;
                // A float is a decimal of up to 38 digits.
                case "float" -> BigDecimal.class;
                case "date" -> LocalDateTime.class;
                case "uuid" -> UUID.class;
                default ->
                    typeName.endsWith(" TIME ZONE") ? OffsetDateTime.class : super.javaType(jdbcType, typeName, size);
            };
        }

        @Override
        public boolean isText(int jdbcType, String typeName) {
            return typeName.matches("interval.*|json|u?rowid") || super.isText(jdbcType, typeName);
        }
    }

    private static final class OracleReads extends Reads {

        @Override
        public KeyJoins keyJoins() {
            return new KeyJoins(this, " from dual");
        }

        @Override
        public KeyFit keyFit(String column, int jdbcType, String typeName, int size) {
            return typeName.endsWith(") WITH TIME ZONE") || typeName.startsWith("BINARY_")
                    ? KeyFit.onlyIf(true)
                    : super.keyFit(column, jdbcType, typeName, size);
        }

        /** The driver has text sorted by the JVM's language, and leaves it compared by bytes. */
        @Override
        public Optional<String> textOrderCheck() {
            return Optional.of("select 'alter session set nls_sort = binary' from nls_session_parameters"
                    + " where (parameter = 'NLS_SORT' and \"VALUE\" <> 'BINARY')"
                    + " or (parameter = 'NLS_COMP' and \"VALUE\" = 'BINARY') having count(*) = 2");
        }
    }

    private static final class OracleWrites extends Writes {

        /** There is no list of rows before release 23, and the driver sends a batch in one round trip. */
        @Override
        public boolean takesManyRows() {
            return false;
        }
    }

    private static final class OracleSurroundings extends Surroundings {

        @Override
        public Clocks clocks() {
            return ClockFunctions.ORACLE;
        }

        @Override
        protected String noTable() {
            return " from dual";
        }

        @Override
        public Optional<String> zoneQuery() {
            return Optional.of("select sessiontimezone from dual");
        }

        @Override
        public String settingZone(String zone) {
            return "alter session set time_zone = '" + zone + "'";
        }

        @Override
        public Map<String, String> variables(Sql sql, Connection connection, String statement) throws SQLException {
            Map<String, String> values = new TreeMap<>();
            sql.list(
                            connection,
                            "select namespace || '.' || attribute, value from session_context where value is not null",
                            row -> Map.entry(row.getString(1), row.getString(2)))
                    .forEach(entry -> values.put(entry.getKey(), entry.getValue()));
            return values;
        }
    }
}
