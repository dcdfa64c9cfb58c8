package io.clusterboost.writers.internal.route;

import io.clusterboost.jdbc.internal.columns.TableColumn.Filling;
import io.clusterboost.jdbc.internal.dialect.Dialect;
import io.clusterboost.jdbc.internal.dialect.Undo;
import io.clusterboost.jdbc.internal.dialect.Writes;
import io.clusterboost.mapping.BadValueException;
import io.clusterboost.writers.BadItemException;
import io.clusterboost.writers.internal.values.ArrayLiteral;
import io.clusterboost.writers.internal.values.ChunkRows;
import io.clusterboost.writers.internal.values.ColumnConversion;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes with statements of many rows each, or with a JDBC batch where the statement takes one row. */
public record StatementRoute(Dialect dialect, Template template) implements Route {

    private static final int MOST_ROWS = 256;
    private static final int MOST_BATCHED = 4096;

    private static final int MOST_PARAMETERS = 2_000;

    /** Keeps a statement well under MariaDB's limit for a packet, also where each character takes several bytes. */
    private static final int MOST_CHARACTERS = 500_000;

    @Override
    public void write(Connection connection, ChunkRows rows) throws SQLException {
        Writes writes = dialect.writes();
        Undo zeros = writes.generatesForZero() && givesZeroIdentity(rows) ? writes.keepZeros(connection) : Undo.NOTHING;
        try (zeros;
                InstantColumns instants = InstantColumns.prepare(dialect, template, connection, rows)) {
            new StatementRoute(dialect, instants.template()).send(connection, rows);
        }
    }

    private boolean givesZeroIdentity(ChunkRows rows) {
        for (BoundColumn field : template.parameters()) {
            for (int index = rows.from(); index < rows.to() && field.column().filling() == Filling.IDENTITY; index++) {
                try {
                    if (field.valueOf(rows.item(index)) instanceof Number number && number.doubleValue() == 0) {
                        return true;
                    }
                } catch (BadValueException misfit) {
                    throw field.refusal(index, misfit);
                }
            }
        }
        return false;
    }

    private void send(Connection connection, ChunkRows rows) throws SQLException {
        if (!template.repeats()
                || (template.tail().isEmpty()
                        && dialect.writes().sendsBulk(connection)
                        && BulkValues.areExact(template.parameters(), rows))) {
            sendBatch(connection, rows);
            return;
        }
        Writes writes = dialect.writes().through(connection);
        int width = template.parameters().size();
        int mostRows = Math.max(1, Math.min(MOST_ROWS, MOST_PARAMETERS / Math.max(1, width)));
        List<@Nullable Object> values = new ArrayList<>();
        for (int from = rows.from(), to; from < rows.to(); from = to) {
            int limit = template.endOfDistinct(rows.part(from, Math.min(rows.to(), from + mostRows)));
            long characters = 0;
            values.clear();
            for (to = from; to < limit && characters < MOST_CHARACTERS; to++) {
                characters += collect(writes, rows, to, values);
            }
            packetLimit().check(connection, values, characters);
            try (PreparedStatement statement = connection.prepareStatement(template.sql(to - from))) {
                bind(writes, statement, values);
                statement.executeUpdate();
                dialect.writes().refuseAltered(statement);
            }
        }
    }

    /** Returns how many rows each statement changed. */
    int[] writeBatch(Connection connection, ChunkRows rows) throws SQLException {
        try (InstantColumns instants = InstantColumns.prepare(dialect, template, connection, rows)) {
            return new StatementRoute(dialect, instants.template()).sendBatch(connection, rows);
        }
    }

    private int[] sendBatch(Connection connection, ChunkRows rows) throws SQLException {
        int[] changed = new int[rows.size()];
        Writes writes = dialect.writes().through(connection);
        int mostRows = writes.canBatch(connection, template.sql(1)) ? MOST_BATCHED : 1;
        try (PreparedStatement statement = connection.prepareStatement(template.sql(1))) {
            List<@Nullable Object> values = new ArrayList<>();
            for (int index = rows.from(); index < rows.to(); ) {
                int limit = Math.min(rows.to(), index + mostRows);
                long characters = 0;
                for (; index < limit && characters < MOST_CHARACTERS; index++) {
                    values.clear();
                    characters += collect(writes, rows, index, values);
                    bind(writes, statement, values);
                    statement.addBatch();
                }
                packetLimit().check(connection, values, characters);
                int[] counts = statement.executeBatch();
                System.arraycopy(counts, 0, changed, index - rows.from() - counts.length, counts.length);
                dialect.writes().refuseAltered(statement);
            }
            return changed;
        } catch (BatchUpdateException failure) {
            // PostgreSQL's driver spells the statement out with all its values, which may be secrets.
            throw Objects.requireNonNullElse(failure.getNextException(), failure);
        }
    }

    private PacketLimit packetLimit() {
        return new PacketLimit(dialect.writes(), template);
    }

    /** Adds one row's values, and returns the length of those that can be long. */
    private long collect(Writes writes, ChunkRows rows, int index, List<@Nullable Object> values) throws SQLException {
        long length = 0;
        for (BoundColumn field : template.parameters()) {
            try {
                Object value = field.valueOf(rows.item(index));
                values.add(value);
                Optional<String> objection =
                        value == null ? Optional.empty() : writes.objectionTo(value, field.column());
                if (value != null && objection.isPresent()) {
                    throw new BadValueException(value, objection.get());
                }
                if (value instanceof String text) {
                    length += ColumnConversion.requireWellFormed(text).length();
                } else if (value instanceof byte[] bytes) {
                    length += bytes.length;
                } else if (value == null && writes.replacesNull(field.column())) {
                    String problem = "column " + field.name() + ": null is not allowed";
                    throw new BadItemException(index, problem, problem, null);
                }
            } catch (BadValueException misfit) {
                throw field.refusal(index, misfit);
            }
        }
        return length;
    }

    private void bind(Writes writes, PreparedStatement statement, List<@Nullable Object> values) throws SQLException {
        List<BoundColumn> fields = template.parameters();
        for (int at = 0; at < values.size(); at++) {
            Object value = values.get(at);
            if (value instanceof Object[] && dialect.types().hasArrayLiterals()) {
                writes.bind(statement, at + 1, ArrayLiteral.of(value), Types.ARRAY);
            } else {
                writes.bind(
                        statement,
                        at + 1,
                        value,
                        fields.get(at % fields.size()).column().jdbcType());
            }
        }
    }
}
