package io.clusterboost.jdbc.internal.mariadb;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.dialect.Catalog;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.Undo;
import io.clusterboost.jdbc.internal.dialect.Writes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writing to MariaDB and MySQL. */
class MariaDbWrites extends Writes {

    private static final int NULL_REFUSED = 1048;

    private static final Pattern FROM_QUERY = Pattern.compile("(?is)\\binsert\\b(?!.*\\bvalues?\\s*\\().*\\bselect\\b");

    @Override
    public Writes through(Connection connection) throws SQLException {
        return MariaDb.isOwnDriver(connection) ? this : new ThroughConnectorJ();
    }

    @Override
    public boolean sendsBulk(Connection connection) throws SQLException {
        return MariaDb.isOwnDriver(connection);
    }

    /** The driver sends any insert in bulk, which the server refuses if the rows come from a query. */
    @Override
    public boolean canBatch(Connection connection, String statement) throws SQLException {
        return !sendsBulk(connection) || !FROM_QUERY.matcher(statement).find();
    }

    @Override
    public boolean isLenient(Sql sql) {
        return sql.first(
                        "select instr(@@sql_mode, 'STRICT_') = 0 or instr(@@sql_mode, 'EMPTY_STRING_IS_NULL') > 0",
                        row -> row.getBoolean(1))
                .orElseThrow();
    }

    @Override
    public Undo beStrict(Connection connection) throws SQLException {
        // The mode turns an empty literal into a null too, so its name gives way to another.
        return MariaDb.set(
                connection,
                Map.of(
                        "sql_mode",
                        "concat(replace(@@sql_mode, 'EMPTY_STRING_IS_NULL', 'STRICT_ALL_TABLES'), ',STRICT_ALL_TABLES')"));
    }

    @Override
    public Optional<Packet> packet(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            long most = Catalog.all(statement.executeQuery("select @@max_allowed_packet"), row -> row.getLong(1))
                    .get(0);
            return Optional.of(new Packet(most, "max_allowed_packet", !MariaDb.isOwnDriver(connection)));
        }
    }

    @Override
    public boolean generatesForZero() {
        return true;
    }

    @Override
    public boolean replacesNull(TableColumn column) {
        return !column.nullable() && column.typeName().equalsIgnoreCase("timestamp");
    }

    @Override
    public Optional<String> objectionTo(Object value, TableColumn column) throws SQLException {
        return MariaDbGuesses.objectionTo(value, column);
    }

    @Override
    public Undo keepZeros(Connection connection) throws SQLException {
        return MariaDb.set(connection, Map.of("sql_mode", "concat(@@sql_mode, ',NO_AUTO_VALUE_ON_ZERO')"));
    }

    /** The clause answers to every unique key. A clash on another key must fail, which the two-row subquery does. */
    @Override
    public Optional<String> onConflict(List<String> key, List<String> updated) {
        String first = key.get(0);
        UnaryOperator<String> asGiven = name -> name + " = values(" + name + ")";
        String sameKey = key.stream().map(asGiven).collect(Collectors.joining(" and "));
        return Optional.of(" on duplicate key update %s = if(%s, %s, (select %s union all select null))"
                        .formatted(first, sameKey, first, first)
                + updated.stream().map(asGiven).map(", "::concat).collect(Collectors.joining()));
    }

    @Override
    public boolean takesRepeatedKeys() {
        return true;
    }

    @Override
    public boolean needsUniqueIndex() {
        return true;
    }

    @Override
    public void bind(PreparedStatement statement, int place, @Nullable Object value, int jdbcType) throws SQLException {
        if (jdbcType == Types.REAL && value instanceof Float number) {
            // The server reads a double and narrows it, which may not lead from a float's few digits back to it.
            statement.setDouble(place, number);
        } else if (jdbcType == Types.BIT && value instanceof byte[] bits) {
            // In a comparison, bytes would be taken for the text of a number.
            statement.setBigDecimal(place, new BigDecimal(new BigInteger(1, bits)));
        } else {
            super.bind(statement, place, value, jdbcType);
        }
    }

    @Override
    public void bindOther(PreparedStatement statement, int place, Object value) throws SQLException {
        if (value instanceof LocalDateTime time && !MariaDbTimes.hasPlainYear(time.toLocalDate())) {
            statement.setString(place, MariaDbTimes.text(time));
        } else if (value instanceof LocalDate date && !MariaDbTimes.hasPlainYear(date)) {
            statement.setString(place, date.toString());
        } else {
            super.bindOther(statement, place, value);
        }
    }

    @Override
    public FixedZone fixZone(Connection connection, List<LocalDateTime> locals) throws SQLException {
        return MariaDbTimes.fixZone(connection, locals);
    }

    /** Outside strict mode, the server refuses a null in a single row, but stores 0 for it among many. */
    @Override
    public void refuseAltered(Statement statement) throws SQLException {
        for (SQLWarning warning = statement.getWarnings(); warning != null; warning = warning.getNextWarning()) {
            if (warning.getErrorCode() == NULL_REFUSED) {
                throw new SQLException(warning.getMessage(), "23502", NULL_REFUSED);
            }
        }
    }

    /** MySQL's driver takes MariaDB 10 for a server that has no fractions of a second, and leaves them out. */
    private static final class ThroughConnectorJ extends MariaDbWrites {

        @Override
        public void bindOther(PreparedStatement statement, int place, Object value) throws SQLException {
            Object time = value instanceof Timestamp stamp ? stamp.toLocalDateTime() : value;
            if (time instanceof LocalDateTime local) {
                statement.setString(place, MariaDbTimes.text(local));
            } else if (time instanceof LocalTime) {
                statement.setString(place, time.toString());
            } else if (time instanceof OffsetDateTime instant && instant.getNano() != 0) {
                throw new SQLException("MySQL's driver may cut an instant to the second on MariaDB."
                        + " Use MariaDB's driver, with a jdbc:mariadb: URL.");
            } else {
                super.bindOther(statement, place, value);
            }
        }
    }
}
