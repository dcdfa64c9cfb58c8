package io.clusterboost.writers.internal.route;

import io.clusterboost.writers.internal.values.ChunkRows;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Streams rows to PostgreSQL's {@code COPY} in its binary format, so the server stores while we still encode. */
final class CopyRoute implements Route {

    /** The signature, no flags and no extension. */
    private static final byte[] HEADER = "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(StandardCharsets.ISO_8859_1);

    private static final int SEND_AT = 64 * 1024;
    private static final int GUESSED_FIELD_BYTES = 24;

    private final String sql;
    private final BoundColumn[] fields;
    private final WireFormat[] formats;
    private final boolean checksAtEnd;
    private final Pattern line;

    CopyRoute(TargetTable target, List<BoundColumn> fields, List<WireFormat> formats, boolean checksAtEnd) {
        this.sql = "copy " + target.sqlName() + new Statements(target, fields).columnList()
                + " from stdin (format binary)";
        this.fields = fields.toArray(BoundColumn[]::new);
        this.formats = formats.toArray(WireFormat[]::new);
        this.checksAtEnd = checksAtEnd;
        // In whatever language the server speaks, the line is the first number after the table's name.
        this.line = Pattern.compile("(?m)COPY.*?" + Pattern.quote(target.table().name()) + "\\D+(\\d+)");
    }

    @Override
    public boolean serves(Connection connection) throws SQLException {
        return connection.isWrapperFor(PGConnection.class);
    }

    @Override
    public void write(Connection connection, ChunkRows rows) throws SQLException {
        CopyIn copy = connection.unwrap(PGConnection.class).getCopyAPI().copyIn(sql);
        try {
            stream(rows, copy);
            copy.endCopy();
        } catch (SQLException | RuntimeException | Error failure) {
            abandon(copy, connection, failure);
            throw failure;
        }
    }

    private void stream(ChunkRows rows, CopyIn copy) throws SQLException {
        long guess = (long) rows.size() * fields.length * GUESSED_FIELD_BYTES;
        CopyBuffer out = new CopyBuffer((int) Math.min(guess, SEND_AT + SEND_AT / 8));
        out.putBytes(HEADER);
        Passage passage = null;
        for (int index = rows.from(); index < rows.to(); index++) {
            Object item = rows.item(index);
            passage = Passage.of(item, passage, fields, formats);
            out.putShort(fields.length);
            for (int at = 0; at < fields.length; at++) {
                if (passage == null || !passage.pass(item, at, out)) {
                    formats[at].write(fields[at], rows, index, out);
                }
            }
            if (out.size() >= SEND_AT) {
                out.drainTo(copy);
            }
        }
        out.putShort(CopyBuffer.NONE);
        out.drainTo(copy);
    }

    /** While a COPY is open, the driver blocks every other use of the connection, a rollback too. */
    private static void abandon(CopyIn copy, Connection connection, Throwable failure) throws SQLException {
        try {
            if (copy.isActive()) {
                copy.cancelCopy();
            }
        } catch (SQLException broken) {
            failure.addSuppressed(broken);
            connection.abort(Runnable::run);
        }
    }

    @Override
    public String name(ChunkRows rows) {
        Passage passage = Passage.of(rows.item(rows.from()), null, fields, formats);
        return passage != null && passage.isOpenToAll() ? "passing the bytes on to COPY" : "binary COPY";
    }

    @Override
    public boolean namesBadRows() {
        return !checksAtEnd;
    }

    @Override
    public OptionalInt rowIn(SQLException error) {
        ServerErrorMessage server = error instanceof PSQLException postgres ? postgres.getServerErrorMessage() : null;
        Matcher found = line.matcher(server == null ? "" : Objects.requireNonNullElse(server.getWhere(), ""));
        return found.find() ? OptionalInt.of(Integer.parseInt(found.group(1)) - 1) : OptionalInt.empty();
    }
}
