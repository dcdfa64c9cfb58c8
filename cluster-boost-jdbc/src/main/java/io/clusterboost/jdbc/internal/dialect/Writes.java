package io.clusterboost.jdbc.internal.dialect;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How a database takes rows. Names come quoted. */
public class Writes {

    /**
     * The most that one statement may hold.
     *
     * @param setting what raises it
     * @param bytesAsHex whether the driver spells each byte as two digits
     */
    public record Packet(long mostBytes, String setting, boolean bytesAsHex) {

        /** What a long value takes as a literal, in which a quote, a backslash and some controls are escaped. */
        public long bytesOf(@Nullable Object value) {
            if (value instanceof byte[] bytes && bytesAsHex) {
                return 2L * bytes.length;
            }
            if (value instanceof byte[] bytes) {
                return IntStream.range(0, bytes.length)
                        .mapToLong(at -> escaped(bytes[at]))
                        .sum();
            }
            return value instanceof String text
                    ? text.chars().mapToLong(Packet::inUtf8).sum()
                    : 0;
        }

        private static int inUtf8(int character) {
            if (character < 0x80) {
                return escaped(character);
            }
            return character < 0x800 || Character.isSurrogate((char) character) ? 2 : 3;
        }

        private static int escaped(int character) {
            return "\0\n\r\032'\"\\".indexOf(character) < 0 ? 1 : 2;
        }
    }

    /**
     * A session that is held to one offset.
     *
     * @param spelling gives what to bind in place of an instant, or of a local time in the session's own zone
     */
    public record FixedZone(UnaryOperator<Object> spelling, Undo undo) {}

    protected Writes() {}

    /** These rules, with the faults of this connection's driver and server made up for. */
    public Writes through(Connection connection) throws SQLException {
        return this;
    }

    /** Whether sessions have a setting under which they alter values, unless {@link #beStrict} is in force. */
    public boolean isLenient(Sql sql) {
        return false;
    }

    public Undo beStrict(Connection connection) throws SQLException {
        return Undo.NOTHING;
    }

    /** Empty where the server's limit is beyond what a row in memory can reach. */
    public Optional<Packet> packet(Connection connection) throws SQLException {
        return Optional.empty();
    }

    /** Whether a 0 for an identity column asks for a new value, as a null does, unless {@link #keepZeros} is in force. */
    public boolean generatesForZero() {
        return false;
    }

    /** Whether the server would store a value of its own for a null, and not refuse it. */
    public boolean replacesNull(TableColumn column) {
        return false;
    }

    public Undo keepZeros(Connection connection) throws SQLException {
        return Undo.NOTHING;
    }

    /** Whether an insert may list several rows. */
    public boolean takesManyRows() {
        return true;
    }

    /** Whether it has PostgreSQL's binary {@code COPY} and arrays. */
    public boolean hasBinaryCopy() {
        return false;
    }

    /** Whether the driver sends a batch of inserts in binary, which spares the server from parsing the rows. */
    public boolean sendsBulk(Connection connection) throws SQLException {
        return false;
    }

    /** Whether the server takes this statement in a batch of several rows. */
    public boolean canBatch(Connection connection, String statement) throws SQLException {
        return true;
    }

    /** What an insert says before {@code values} to keep an identity that it gives. */
    public String keepingIdentity() {
        return "";
    }

    /** The clause that makes an insert update these columns where the key exists; empty if that takes a merge. */
    public Optional<String> onConflict(List<String> key, List<String> updated) {
        return Optional.empty();
    }

    /** Whether that clause takes a key that comes twice in one statement. */
    public boolean takesRepeatedKeys() {
        return false;
    }

    /** Whether that clause would insert every row, and say nothing, if no unique index is on the key. */
    public boolean needsUniqueIndex() {
        return false;
    }

    /** A merge of one row, whose values are in the clauses from {@code on} onwards. */
    public String merge(String table, String clauses) {
        return "merge into " + table + " t using dual" + clauses;
    }

    /** What stands for a value of this column in a statement. */
    public String placeholder(TableColumn column) {
        return "?";
    }

    /** Binds a value to a column of this type, which is {@link java.sql.Types#NULL} where it is not known. */
    public void bind(PreparedStatement statement, int place, @Nullable Object value, int jdbcType) throws SQLException {
        if (value == null) {
            statement.setNull(place, jdbcType);
        } else if (value instanceof Long number) {
            // For the commonest types, since MariaDB's setObject searches a list of them.
            statement.setLong(place, number);
        } else if (value instanceof String text) {
            statement.setString(place, text);
        } else if (value instanceof BigDecimal number) {
            statement.setBigDecimal(place, number);
        } else {
            bindOther(statement, place, value);
        }
    }

    public void bindOther(PreparedStatement statement, int place, Object value) throws SQLException {
        statement.setObject(place, value instanceof UUID ? value.toString() : value);
    }

    /** Lets columns with {@code OtherValues.INSTANTS} take any instant, along with these local times. */
    public FixedZone fixZone(Connection connection, List<LocalDateTime> locals) throws SQLException {
        return new FixedZone(value -> value, Undo.NOTHING);
    }

    /** Why the column would store something else for this value, with no error: the rest of a sentence about it. */
    public Optional<String> objectionTo(Object value, TableColumn column) throws SQLException {
        return Optional.empty();
    }

    /** Throws where the database stored another value than it was given, and only warned. */
    public void refuseAltered(Statement statement) throws SQLException {}
}
