package io.clusterboost.jdbc.internal.mariadb;

import io.clusterboost.jdbc.internal.columns.ExactRead;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.Undo;
import io.clusterboost.jdbc.internal.dialect.Writes;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Dates and times on MariaDB and MySQL. A {@code timestamp} stores an instant, but goes in and out as a local time of
 * the session, and once a year two instants share one.
 */
final class MariaDbTimes {

    private static final String ZERO = "0000-00-00 00:00:00";
    private static final int MOST_ASKED = 500;

    private static final String ZONE_IS_FIXED = """
            (@@time_zone regexp '^[-+]' or if(@@time_zone = 'SYSTEM', @@system_time_zone, @@time_zone) = 'UTC')""";

    private MariaDbTimes() {}

    /** A driver takes a zero date for a null, or fails on it. */
    static ExactRead dates(Class<?> type) {
        return new ExactRead(null, type, (row, at) -> {
            try {
                Object value = row.getObject(at, type);
                return value != null ? value : row.getString(at);
            } catch (SQLException | DateTimeException noSuchDay) {
                return row.getString(at);
            }
        });
    }

    static ExactRead instants(String column) {
        String seconds = "if(%s is null, null, ifnull(unix_timestamp(%s), 0))".formatted(column, column);
        return new ExactRead(seconds, OffsetDateTime.class, (row, at) -> {
            BigDecimal value = row.getBigDecimal(at);
            return value == null ? null : value.signum() == 0 ? ZERO : instant(value);
        });
    }

    /** A timestamp comes with its offset where the server would take its local time for another instant. */
    static ExactRead localTimes(Sql sql, String column) {
        if (sql.first("select " + ZONE_IS_FIXED, row -> row.getBoolean(1)).orElseThrow()) {
            return dates(LocalDateTime.class);
        }
        String marked = """
                concat(%1$s, if(unix_timestamp(%1$s) <> unix_timestamp(cast(%1$s as datetime(6))), \
                concat('@', unix_timestamp(%1$s)), ''))""".formatted(column);
        return new ExactRead(marked, LocalDateTime.class, MariaDbTimes::localTime);
    }

    private static @Nullable Object localTime(ResultSet row, int at) throws SQLException {
        String text = row.getString(at);
        if (text == null || text.startsWith(ZERO)) {
            return text;
        }
        int mark = text.indexOf('@');
        LocalDateTime local = LocalDateTime.parse((mark < 0 ? text : text.substring(0, mark)).replace(' ', 'T'));
        if (mark < 0) {
            return local;
        }
        Duration ahead =
                Duration.between(instant(new BigDecimal(text.substring(mark + 1))), local.atOffset(ZoneOffset.UTC));
        return local.atOffset(ZoneOffset.ofTotalSeconds((int) ahead.toSeconds()));
    }

    private static OffsetDateTime instant(BigDecimal seconds) {
        return Instant.ofEpochSecond(0, seconds.movePointRight(9).longValue()).atOffset(ZoneOffset.UTC);
    }

    /** Holds the session to the offset that its zone has now, so that a default such as {@code now()} is unchanged. */
    static Writes.FixedZone fixZone(Connection connection, List<LocalDateTime> locals) throws SQLException {
        ZoneOffset offset;
        boolean fixed;
        try (PreparedStatement statement = connection.prepareStatement(
                        "select timestampdiff(second, utc_timestamp(), now()), " + ZONE_IS_FIXED);
                ResultSet row = statement.executeQuery()) {
            row.next();
            offset = ZoneOffset.ofTotalSeconds(row.getInt(1));
            fixed = row.getBoolean(2);
        }
        Map<Object, OffsetDateTime> placed = new HashMap<>();
        for (int from = 0; !fixed && from < locals.size(); from += MOST_ASKED) {
            place(connection, locals.subList(from, Math.min(locals.size(), from + MOST_ASKED)), placed);
        }
        Undo undo = fixed
                ? Undo.NOTHING
                : MariaDb.set(
                        connection, Map.of("time_zone", "'" + offset.getId().replace("Z", "+00:00") + "'"));
        return new Writes.FixedZone(
                value -> {
                    OffsetDateTime instant = value instanceof OffsetDateTime given ? given : placed.get(value);
                    return instant == null ? value : text(instant, offset);
                },
                undo);
    }

    /** Only the server knows the rules of its zone. */
    private static void place(Connection connection, List<LocalDateTime> locals, Map<Object, OffsetDateTime> placed)
            throws SQLException {
        String each = "if(from_unixtime(unix_timestamp(?)) = cast(? as datetime(6)), unix_timestamp(?), null)";
        try (PreparedStatement statement =
                connection.prepareStatement("select " + String.join(", ", Collections.nCopies(locals.size(), each)))) {
            for (int at = 0; at < 3 * locals.size(); at++) {
                statement.setString(at + 1, text(locals.get(at / 3)));
            }
            try (ResultSet row = statement.executeQuery()) {
                row.next();
                for (int at = 0; at < locals.size(); at++) {
                    BigDecimal seconds = row.getBigDecimal(at + 1);
                    if (seconds == null) {
                        throw new SQLDataException("The session's zone has no such timestamp", "22007");
                    }
                    placed.put(locals.get(at), instant(seconds));
                }
            }
        }
    }

    /** One that stands for infinity has no other offset. The server refuses it as it is. */
    private static String text(OffsetDateTime instant, ZoneOffset offset) {
        return text((hasPlainYear(instant.toLocalDate()) ? instant.withOffsetSameInstant(offset) : instant)
                .toLocalDateTime());
    }

    static String text(LocalDateTime time) {
        return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replace('T', ' ');
    }

    /** A driver spells any other year as one of these. */
    static boolean hasPlainYear(LocalDate date) {
        return date.getYear() > 0 && date.getYear() <= 9999;
    }
}
