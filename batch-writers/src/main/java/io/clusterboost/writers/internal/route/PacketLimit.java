package io.clusterboost.writers.internal.route;

import io.clusterboost.jdbc.internal.dialect.Writes;
import java.sql.Connection;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Refuses a statement that is too large before it is sent. The server would hang up, which looks like an outage. */
record PacketLimit(Writes writes, Template template) {

    /** Fewer characters fit any server that is fit for use, so it is not asked. */
    private static final int ALWAYS_FITS = 250_000;

    private static final int MOST_BYTES_PER_CHARACTER = 3;

    /**
     * The error is one about data, so the rows are halved until they fit or one is left.
     *
     * @param values of whole rows, which come last in the packet
     * @param characters the length of all long values in the packet, also of those before these
     */
    void check(Connection connection, List<@Nullable Object> values, long characters) throws SQLException {
        Optional<Writes.Packet> packet = characters < ALWAYS_FITS ? Optional.empty() : writes.packet(connection);
        if (packet.isEmpty()) {
            return;
        }
        long besides = template.sql(1).length() * (long) MOST_BYTES_PER_CHARACTER + 40L * values.size();
        if (besides + characters * MOST_BYTES_PER_CHARACTER < packet.get().mostBytes()) {
            return;
        }
        long earlier = characters;
        long bytes = 0;
        int longest = 0;
        for (int at = 0; at < values.size(); at++) {
            earlier -= lengthOf(values.get(at));
            bytes += packet.get().bytesOf(values.get(at));
            longest = lengthOf(values.get(at)) > lengthOf(values.get(longest)) ? at : longest;
        }
        if (besides + earlier * MOST_BYTES_PER_CHARACTER + bytes >= packet.get().mostBytes()) {
            List<BoundColumn> fields = template.parameters();
            throw new SQLDataException(
                    "'%s' makes the row %d bytes on its way, and the server takes %d. Raise %s."
                            .formatted(
                                    fields.get(longest % fields.size()).name(),
                                    besides + bytes,
                                    packet.get().mostBytes(),
                                    packet.get().setting()),
                    "22000");
        }
    }

    private static long lengthOf(@Nullable Object value) {
        if (value instanceof byte[] bytes) {
            return bytes.length;
        }
        return value instanceof String text ? text.length() : 0;
    }
}
