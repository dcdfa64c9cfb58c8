package io.clusterboost.jdbc.internal.h2;

import static io.clusterboost.jdbc.internal.dialect.ErrorKind.DATA;
import static io.clusterboost.jdbc.internal.dialect.ErrorKind.DENIED;
import static io.clusterboost.jdbc.internal.dialect.ErrorKind.PRESENT;
import static io.clusterboost.jdbc.internal.dialect.ErrorKind.TRANSIENT;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.dialect.Activity;
import io.clusterboost.jdbc.internal.dialect.Catalog;
import io.clusterboost.jdbc.internal.dialect.ColumnTypes;
import io.clusterboost.jdbc.internal.dialect.Constraints;
import io.clusterboost.jdbc.internal.dialect.ErrorCodes;
import io.clusterboost.jdbc.internal.dialect.KeyJoins;
import io.clusterboost.jdbc.internal.dialect.OwnColumnTypes;
import io.clusterboost.jdbc.internal.dialect.PlainSql;
import io.clusterboost.jdbc.internal.dialect.Reads;
import io.clusterboost.jdbc.internal.dialect.Replacing;
import io.clusterboost.jdbc.internal.dialect.Sequences;
import io.clusterboost.jdbc.internal.dialect.Sessions;
import io.clusterboost.jdbc.internal.dialect.Snapshots;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.Surroundings;
import io.clusterboost.jdbc.internal.dialect.Writes;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** H2. */
public final class H2 extends PlainSql {

    private static final ErrorCodes ERRORS = ErrorCodes.byState(
            "org\\.h2\\..*",
            Map.of(
                    // A lock wait, a cancelled statement, a closed session or database, a concurrent update, and
                    // another session's exclusive use.
                    TRANSIENT, "HYT00|57014|90067|90098|90121|90131|90135",
                    // Bad hex, and a trigger's refusal.
                    DATA, "9000[34]|90044",
                    PRESENT, "42S21",
                    DENIED, "90096"));

    public H2() {
        super("H2");
    }

    @Override
    public OwnColumnTypes ownTables() {
        return new OwnColumnTypes("bigint", "varchar(200)", "varchar", "varbinary");
    }

    @Override
    public Sessions sessions() {
        return new H2Sessions();
    }

    @Override
    public Surroundings surroundings() {
        return new H2Surroundings();
    }

    @Override
    public Optional<Snapshots> snapshots() {
        return Optional.of(new H2Snapshots());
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
        return new H2Types();
    }

    @Override
    public Reads reads() {
        return new H2Reads();
    }

    @Override
    public Replacing replacing() {
        return new H2Replacing();
    }

    @Override
    public Activity activity() {
        return new H2Activity();
    }

    @Override
    public Constraints constraints() {
        return new H2Constraints();
    }

    @Override
    public Sequences sequences() {
        return new H2Sequences();
    }

    @Override
    public Writes writes() {
        return new H2Writes();
    }

    private static final class H2Sessions extends Sessions {

        @Override
        public <T> T withLockTimeout(Sql sql, Duration limit, Supplier<T> work) {
            return withSetting(sql, "lock_timeout()", "set lock_timeout ", millis(limit), work);
        }

        /** H2 alters a table by swapping it for a copy, and no other session may find it missing in between. */
        @Override
        public List<String> withShortLockWait(String ddl) {
            return ddl.startsWith("alter") ? List.of("set exclusive 1; " + ddl, "set exclusive 0") : List.of(ddl);
        }

        @Override
        public String id() {
            return "session_id()";
        }

        @Override
        public Optional<String> ending(long id) {
            return Optional.of("call abort_session(" + id + ")");
        }

        @Override
        public String grantToEnd() {
            return "ALTER USER <this user> ADMIN TRUE";
        }
    }

    private static final class H2Types extends ColumnTypes {

        @Override
        public Class<?> javaType(int jdbcType, String typeName, int size) {
            return switch (lower(typeName)) {
                case "uuid" -> UUID.class;
                case "json" -> String.class;
                case "java_object" -> byte[].class;
                default -> super.javaType(jdbcType, typeName, size);
            };
        }

        @Override
        public boolean isText(int jdbcType, String typeName) {
            return typeName.matches("(?s)(json|enum|geometry|interval)\\b.*") || super.isText(jdbcType, typeName);
        }

        @Override
        public boolean hasInfiniteDecimals() {
            return true;
        }
    }

    private static final class H2Reads extends Reads {

        @Override
        public KeyJoins keyJoins() {
            return new H2KeyJoins(this);
        }

        @Override
        public boolean comparesRows() {
            return true;
        }

        /** A table knows its number of rows. */
        @Override
        public Optional<Estimate> estimate(String query, boolean filtered) {
            return filtered
                    ? Optional.empty()
                    : Optional.of(
                            new Estimate(query.replaceFirst("^select 1", "select count(*)"), row -> row.getLong(1)));
        }
    }

    private static final class H2Writes extends Writes {

        @Override
        public String keepingIdentity() {
            return " overriding system value";
        }

        /** The text would otherwise be stored as one JSON string. */
        @Override
        public String placeholder(TableColumn column) {
            return column.typeName().equals("JSON") ? "? format json" : "?";
        }

        @Override
        public void bindOther(PreparedStatement statement, int place, Object value) throws SQLException {
            statement.setObject(place, value);
        }
    }

    private static final class H2Surroundings extends Surroundings {

        @Override
        public Optional<String> digestOf(List<String> values) {
            return Optional.of(values.stream()
                    .map(value -> "rawtohex(cast(" + value + " as varbinary))")
                    .collect(Collectors.joining(", ", "rawtohex(hash('SHA-256', concat_ws(',', ", ")))")));
        }

        @Override
        public Optional<String> viewText(Sql sql, String schema, String view) {
            return sql.first(
                    "select view_definition from information_schema.views where upper(table_name) = upper(?)"
                            + " and upper(table_schema) = upper(coalesce(nullif(?, ''), current_schema))",
                    Surroundings::text,
                    unquoted(view),
                    unquoted(schema));
        }

        @Override
        public Optional<String> zoneQuery() {
            return Optional.of(
                    "select setting_value from information_schema.settings where setting_name = 'TIME ZONE'");
        }

        @Override
        public Map<String, String> variables(Sql sql, Connection connection, String statement) throws SQLException {
            List<String> texts = new ArrayList<>(
                    sql.list(connection, "select view_definition from information_schema.views", Surroundings::text));
            texts.add(statement);
            return valuesOf(
                    Pattern.compile("@\"?(\\w+)"),
                    texts,
                    name -> sql.list(connection, "select @" + name, Surroundings::text));
        }
    }
}
