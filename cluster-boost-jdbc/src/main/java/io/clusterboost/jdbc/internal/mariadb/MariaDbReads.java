package io.clusterboost.jdbc.internal.mariadb;

import io.clusterboost.jdbc.internal.columns.KeyFit;
import io.clusterboost.jdbc.internal.dialect.KeyJoins;
import io.clusterboost.jdbc.internal.dialect.Reads;
import io.clusterboost.jdbc.internal.dialect.Undo;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Reading from MariaDB and MySQL. */
class MariaDbReads extends Reads {

    /** Not enum, set and bit, which sort in one way and compare in another, nor float, which comes with digits missing. */
    private static final Pattern KEY_TYPES = Pattern.compile("((tiny|small|medium|big)?int|integer|decimal|double)"
            + "( unsigned)?( zerofill)?|boolean|date|datetime|time|year|uuid|inet[46]");

    private static final Pattern TEXT_OR_BYTES = Pattern.compile("(var)?(char|binary)|(tiny|medium|long)?(text|blob)");

    /** A sort may pad each value to its column's length, so longer columns are left to the session's own limit. */
    private static final int LONGEST_SORTED_IN_FULL = 1024;

    /** A character has up to eight weights of two bytes, on each of three levels. */
    private static final int SORTED_BYTES_PER_CHARACTER = 48;

    private static final int USUAL_SORT_LENGTH = 1024;

    private static final int WORTH_DRAINING = 10_000;

    /** MariaDB pads each level of a collation that has several, so that the limit cuts the later ones off. */
    private static final String BEYOND_SORT_LENGTH = """
            collation(%1$s) regexp 'uca1400.*_(as|cs)|_w2$'
            or greatest(char_length(%1$s) * 4, length(weight_string(%1$s))) + 24 > @@max_sort_length""";

    /** MariaDB sorts a char with its padding, also where the collation compares it without. */
    private static final String BEFORE_PADDING = "collation(%1$s) regexp 'nopad' and %1$s regexp '[^[:graph:] ]'";

    /** Such a key would come back to the server as a null, after which there is no row. */
    private static final String TAKEN_FOR_NULL = "'' is null and length(%1$s) = 0";

    /** The first test spares the scan where the session's zone has one offset. */
    private static final String NEAR_REPEATED_HOUR = """
            if(@@time_zone = 'SYSTEM', @@system_time_zone, @@time_zone) not regexp '^(UTC|[+-].*:.*)$'
            and timestampdiff(second, from_unixtime(unix_timestamp(%1$s) - 7200), from_unixtime(unix_timestamp(%1$s) + 7200)) < 14400""";

    private static final DateTimeFormatter DATE_TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT);

    @Override
    public KeyFit keyFit(String column, int jdbcType, String typeName, int size) {
        String name = typeName.toLowerCase(Locale.ROOT);
        if (name.equals("timestamp")) {
            return KeyFit.exceptWhere(
                    NEAR_REPEATED_HOUR.formatted(column), "times near an hour that the session's time zone repeats");
        }
        if (!TEXT_OR_BYTES.matcher(name).matches()) {
            return KeyFit.onlyIf(KEY_TYPES.matcher(name).matches());
        }
        String empty = TAKEN_FOR_NULL.formatted(column);
        String orEmpty = "an empty text under the mode EMPTY_STRING_IS_NULL";
        if (!isSortedInFull(size)) {
            return KeyFit.exceptWhere(
                    BEYOND_SORT_LENGTH.formatted(column) + " or " + empty,
                    "values too long for max_sort_length, or " + orEmpty);
        }
        return name.equals("char")
                ? KeyFit.exceptWhere(
                        BEFORE_PADDING.formatted(column) + " or " + empty,
                        "characters that sort before its padding, or " + orEmpty)
                : KeyFit.exceptWhere(empty, orEmpty);
    }

    /** MySQL's driver would send a UUID as a Java object, and would cut the fraction of a second off for MariaDB. */
    @Override
    public Object keyParameter(Object value) {
        if (value instanceof LocalDateTime time) {
            return DATE_TIME.format(time);
        }
        return value instanceof UUID ? value.toString() : value;
    }

    /** A sort stops at max_sort_length, and a comparison does not. Its buffer must hold fifteen keys. */
    @Override
    public Undo sortInFull(Connection connection, List<Integer> lengths) throws SQLException {
        int bytes = SORTED_BYTES_PER_CHARACTER
                * lengths.stream().filter(MariaDbReads::isSortedInFull).reduce(0, Math::max);
        return bytes <= USUAL_SORT_LENGTH
                ? Undo.NOTHING
                : MariaDb.set(
                        connection,
                        Map.of(
                                "max_sort_length", atLeast("max_sort_length", bytes),
                                "sort_buffer_size", atLeast("sort_buffer_size", 32L * bytes * lengths.size())));
    }

    private static String atLeast(String variable, long value) {
        return "cast(greatest(@@" + variable + ", " + value + ") as unsigned)";
    }

    private static boolean isSortedInFull(int length) {
        return length > 0 && length <= LONGEST_SORTED_IN_FULL;
    }

    @Override
    public Page page(String ordered, String orderBy, long skip, long rows) {
        return new Page(ordered + " limit ? offset ?", List.of(rows, skip));
    }

    @Override
    public Optional<Estimate> estimate(String query, boolean filtered) {
        return Optional.of(new Estimate(explain() + query, row -> row.getLong("rows")));
    }

    String explain() {
        return "explain ";
    }

    /** The server pushes rows, and by default hangs up on a reader that is busy for a minute. */
    @Override
    public void allowPieces(Connection connection, boolean longLived, Consumer<Undo> undo) throws SQLException {
        if (longLived) {
            undo.accept(MariaDb.set(connection, Map.of("net_write_timeout", "86400")));
        }
    }

    @Override
    public boolean takesFetchSize(Connection connection) throws SQLException {
        return MariaDb.isOwnDriver(connection);
    }

    /** MySQL's driver cancels nothing once the first row has come, so a long rest costs the connection. */
    @Override
    public void cutShort(Statement statement, ResultSet rows, boolean mayDisconnect) throws SQLException {
        Connection connection = statement.getConnection();
        if (MariaDb.isOwnDriver(connection)) {
            statement.cancel();
            return;
        }
        for (int passed = 0; mayDisconnect && rows.next(); passed++) {
            if (passed == WORTH_DRAINING) {
                connection.abort(Runnable::run);
                return;
            }
        }
    }

    /** As a number an enum is its rank, which its text is not. */
    @Override
    public Optional<String> hiddenEnumCheck(String column, int jdbcType) {
        return jdbcType == Types.CHAR ? Optional.of(column + " + 0 <> concat(" + column + ") + 0") : Optional.empty();
    }

    @Override
    public KeyJoins keyJoins() {
        return new MariaDbKeyJoins(this, "");
    }
}
