package io.clusterboost.readers.internal.copy;

import io.clusterboost.mapping.internal.wire.WireRow;
import io.clusterboost.mapping.internal.wire.WireType;
import io.clusterboost.readers.internal.query.Clause;
import io.clusterboost.readers.internal.query.OpenQuery.Flow;
import io.clusterboost.readers.internal.query.ReadSession;
import io.clusterboost.readers.internal.query.ResultColumn;
import io.clusterboost.readers.internal.query.Selection;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;
import org.postgresql.jdbc.PgResultSet;

/** A running {@code COPY} of a query. The driver holds one row at a time, and the server works ahead meanwhile. */
public final class OpenCopy {

    /** The signature, the flags and the length of an extension that no server sends. */
    private static final int HEADER_BYTES = 19;

    /** Reading on for this long is cheaper than the connection that a cancellation takes. */
    private static final long WORTH_DRAINING = 4 << 20;

    private static final String CANCELLED = "57014";

    private final ReadSession session;
    private final Connection connection;
    private final WireType[] types;
    private final CopyOut copy;

    private int skipped = HEADER_BYTES;
    private boolean inMessage;

    private OpenCopy(ReadSession session, Connection connection, WireType[] types, CopyOut copy) {
        this.session = session;
        this.connection = connection;
        this.types = types;
        this.copy = copy;

        session.onRelease(this::end);
    }

    /**
     * Empty if the connection, the bounds or the columns rule {@code COPY} out.
     *
     * @param columns the query's, with the types that they are read as
     */
    public static Optional<OpenCopy> start(
            Selection selection, Clause query, List<ResultColumn> columns, boolean streamed) {
        Optional<CopyStatement> statement = CopyStatement.of(query);
        if (statement.isEmpty()) {
            return Optional.empty();
        }
        Flow flow = streamed ? Flow.STREAM : Flow.PIECES;

        ReadSession session = new ReadSession(selection, query, flow);
        try {
            Connection connection = session.connect();
            // A stream blocks its connection, and rows that outgrow their page are cut off by ending the transaction.
            boolean needsOwn = streamed || columns.stream().anyMatch(ResultColumn::unbounded);
            List<Integer> oids = speaksUtf8(connection) && (session.isExclusive() || !needsOwn)
                    ? typesIn(
                            session.prepare(connection, statement.get().preparation())
                                    .executeQuery(),
                            columns.size(),
                            streamed)
                    : List.of();
            Optional<Fields> fields = Fields.of(selection, columns, oids);
            if (fields.isPresent()) {
                session.confirm(connection);
                CopyOut copy = connection
                        .unwrap(PGConnection.class)
                        .getCopyAPI()
                        .copyOut(statement.get().copy(fields.get().asText()));
                return Optional.of(
                        new OpenCopy(session, connection, fields.get().types().toArray(WireType[]::new), copy));
            }
        } catch (SQLException | RuntimeException failure) {
            throw session.failed(failure);
        }
        session.release();
        return Optional.empty();
    }

    private static boolean speaksUtf8(Connection connection) throws SQLException {
        return connection.isWrapperFor(PGConnection.class)
                && "UTF8".equals(connection.unwrap(PGConnection.class).getParameterStatus("client_encoding"));
    }

    /** Empty for a stream under a time limit, which would hold for all of a {@code COPY}, and for each fetch of a cursor. */
    private static List<Integer> typesIn(ResultSet prepared, int columns, boolean streamed) throws SQLException {
        List<Integer> oids = new ArrayList<>();
        if (prepared.isWrapperFor(PgResultSet.class)
                && prepared.next()
                && !(streamed && prepared.getBoolean(columns + 1))) {
            for (int at = 1; at <= columns; at++) {
                oids.add(prepared.unwrap(PgResultSet.class).getColumnOID(at));
            }
        }
        return oids;
    }

    /** The forms in which the columns come. */
    private record Fields(List<WireType> types, List<Boolean> asText) {

        static Optional<Fields> of(Selection selection, List<ResultColumn> columns, List<Integer> oids) {
            Fields fields = new Fields(new ArrayList<>(), new ArrayList<>());
            for (int at = 0; at < oids.size(); at++) {
                ResultColumn column = columns.get(at);
                Optional<WireType> known = WireType.of(oids.get(at));
                boolean inKey = selection.key().parts().stream()
                        .anyMatch(part -> part.column().name().equals(column.name()));
                WireType type = known.orElse(WireType.TEXT);
                if (type.javaType() != column.type() || (inKey && known.isEmpty())) {
                    return Optional.empty();
                }
                fields.types().add(type);
                fields.asText().add(known.isEmpty());
            }
            return oids.isEmpty() ? Optional.empty() : Optional.of(fields);
        }
    }

    public WireType type(int field) {
        return types[field];
    }

    /** Null after the last row. The server sends each row as one message. */
    public @Nullable WireRow next() throws SQLException {
        for (byte[] message = receive(); message != null; message = receive()) {
            int start = skipped;
            skipped = 0;
            // A row begins with its number of fields, and the end is a negative number.
            if (start < message.length && message[start] >= 0) {
                return WireRow.of(types, message, start + Short.BYTES);
            }
        }
        return null;
    }

    private byte @Nullable [] receive() throws SQLException {
        inMessage = true;
        byte[] message = copy.readFromCopy();
        inMessage = false;
        return message;
    }

    public ReadSession session() {
        return session;
    }

    /** While a COPY is open, the driver blocks every other use of the connection. Its own way to cancel leaves rows unread. */
    private void end() throws SQLException {
        boolean cancelled = false;
        try {
            for (long drained = 0; !inMessage && copy.isActive(); ) {
                byte[] message = receive();
                drained += message == null ? 0 : message.length;
                if (drained > WORTH_DRAINING && session.isExclusive() && !cancelled) {
                    cancelled = true;
                    connection.unwrap(PGConnection.class).cancelQuery();
                }
            }
        } catch (SQLException failure) {
            if (!cancelled || !CANCELLED.equals(failure.getSQLState())) {
                throw failure;
            }
        } catch (OutOfMemoryError tooLarge) {
            throw new SQLException("A later row does not fit in the heap", "53200", tooLarge);
        } finally {
            if (copy.isActive()) {
                connection.abort(Runnable::run);
            }
        }
    }
}
