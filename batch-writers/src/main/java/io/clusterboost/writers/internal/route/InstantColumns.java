package io.clusterboost.writers.internal.route;

import io.clusterboost.jdbc.internal.columns.OtherValues;
import io.clusterboost.jdbc.internal.dialect.Dialect;
import io.clusterboost.jdbc.internal.dialect.Undo;
import io.clusterboost.jdbc.internal.dialect.Writes;
import io.clusterboost.mapping.BadValueException;
import io.clusterboost.writers.internal.values.ChunkRows;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;

/**
 * A statement whose instants reach columns that take only local times, as MariaDB's {@code timestamp} does. Until it is
 * closed, the session has a zone in which every instant has a local time of its own.
 */
record InstantColumns(Template template, Undo undo) implements AutoCloseable {

    static InstantColumns prepare(Dialect dialect, Template template, Connection connection, ChunkRows rows)
            throws SQLException {
        List<BoundColumn> fields = template.parameters().stream()
                .filter(field -> dialect.types().otherValues(field.column()) == OtherValues.INSTANTS)
                .toList();
        List<LocalDateTime> locals = new ArrayList<>();
        boolean anyInstant = false;
        for (BoundColumn field : fields) {
            for (int index = rows.from(); index < rows.to(); index++) {
                try {
                    Object value = field.valueOf(rows.item(index));
                    anyInstant |= value instanceof OffsetDateTime;
                    if (value instanceof LocalDateTime local) {
                        locals.add(local);
                    }
                } catch (BadValueException misfit) {
                    throw field.refusal(index, misfit);
                }
            }
        }
        if (!anyInstant) {
            return new InstantColumns(template, Undo.NOTHING);
        }
        Writes.FixedZone zone = dialect.writes().fixZone(connection, locals);
        List<BoundColumn> parameters = template.parameters().stream()
                .map(field -> fields.contains(field) ? field.then(zone.spelling()) : field)
                .toList();
        return new InstantColumns(
                new Template(template.head(), template.row(), template.tail(), parameters, template.distinct()),
                zone.undo());
    }

    @Override
    public void close() throws SQLException {
        undo.close();
    }
}
