package io.clusterboost.writers.internal.route;

import io.clusterboost.writers.internal.values.ChunkRows;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.postgresql.core.BaseConnection;

/**
 * A user's insert of nothing but parameters, on PostgreSQL. Where each parameter has values of one class, they go as
 * arrays of the type that the driver would have given them, so the server converts them in the same way.
 */
public record OwnInsertRoute(StatementRoute statements) implements Route {

    @Override
    public void write(Connection connection, ChunkRows rows) throws SQLException {
        Template template = statements.template();
        List<WireFormat> formats = template.parameters().stream()
                .flatMap(field -> formatOf(field, rows).stream())
                .toList();
        Route arrays = new ArrayRoute(template, formats);
        // With stringtype=unspecified, a text takes its column's type, as no element of an array does.
        boolean alike = formats.size() == template.parameters().size()
                && arrays.serves(connection)
                && connection.unwrap(BaseConnection.class).getStringVarcharFlag();
        (alike ? arrays : statements).write(connection, rows);
    }

    private static Optional<WireFormat> formatOf(BoundColumn field, ChunkRows rows) {
        Class<?> type = null;
        for (int index = rows.from(); index < rows.to(); index++) {
            Object value = field.valueOf(rows.item(index));
            if (value != null && type != null && value.getClass() != type) {
                return Optional.empty();
            }
            type = value == null ? type : value.getClass();
        }
        return type == null ? Optional.empty() : WireFormat.of(type);
    }
}
