package io.clusterboost.benchmarks.throughput;

import io.clusterboost.benchmarks.input.Field;
import io.clusterboost.benchmarks.input.Payment;
import io.clusterboost.benchmarks.input.Shape;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.infrastructure.item.ItemProcessor;
import org.springframework.batch.infrastructure.item.database.ItemPreparedStatementSetter;
import org.springframework.batch.infrastructure.item.file.transform.LineAggregator;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.StatementCreatorUtils;

/** How stock Spring Batch gets a row in and out: by position and with no reflection. */
record StockMapping<T>(
        RowMapper<T> fromRow,
        Function<@Nullable String[], T> fromFields,
        ItemProcessor<T, T> processor,
        ItemPreparedStatementSetter<T> setter,
        LineAggregator<T> toLine) {

    @SuppressWarnings("NullAway") // This shape has no nulls.
    static StockMapping<Payment> payments() {
        return new StockMapping<>(
                (row, number) -> new Payment(
                        row.getLong(1),
                        row.getString(2),
                        row.getBigDecimal(3),
                        row.getString(4),
                        row.getObject(5, LocalDateTime.class)),
                fields -> new Payment(
                        Long.parseLong(fields[0]),
                        fields[1],
                        new BigDecimal(fields[2]),
                        fields[3],
                        LocalDateTime.parse(fields[4])),
                Payment::withFee,
                (payment, statement) -> {
                    statement.setLong(1, payment.id());
                    statement.setString(2, payment.name());
                    statement.setBigDecimal(3, payment.amount());
                    statement.setString(4, payment.status());
                    statement.setObject(5, payment.createdDate());
                },
                // It would miswrite a text that needs quotes, of which this input has none.
                payment -> payment.id() + "," + payment.name() + "," + payment.amount() + "," + payment.status() + ","
                        + payment.createdDate());
    }

    /** For any other shape. No record, bean or map is cheaper than an array. */
    @SuppressWarnings("NullAway") // The arrays hold nulls.
    static StockMapping<Object[]> arrays(Shape shape) {
        Class<?>[] types = shape.fields().stream().map(Field::type).toArray(Class<?>[]::new);
        return new StockMapping<>(
                (row, number) -> {
                    Object[] values = new Object[types.length];
                    for (int at = 0; at < types.length; at++) {
                        values[at] =
                                types[at] == String.class ? row.getString(at + 1) : row.getObject(at + 1, types[at]);
                    }
                    return values;
                },
                fields -> {
                    Object[] values = new Object[types.length];
                    Arrays.setAll(values, at -> fields[at].isEmpty() ? null : parse(fields[at], types[at]));
                    return values;
                },
                values -> values,
                (values, statement) -> {
                    for (int at = 0; at < values.length; at++) {
                        bind(statement, at + 1, values[at], types[at]);
                    }
                },
                values -> Arrays.stream(values)
                        .map(value -> Objects.toString(value, ""))
                        .collect(Collectors.joining(",")));
    }

    private static Object parse(String text, Class<?> type) {
        if (type == Long.class) {
            return Long.valueOf(text);
        }
        if (type == BigDecimal.class) {
            return new BigDecimal(text);
        }
        if (type == LocalDateTime.class) {
            return LocalDateTime.parse(text);
        }
        return type == UUID.class ? UUID.fromString(text) : text;
    }

    /** A null of the column's own type spares the driver from preparing the statement again. */
    private static void bind(PreparedStatement statement, int place, @Nullable Object value, Class<?> type)
            throws SQLException {
        if (value == null) {
            statement.setNull(place, StatementCreatorUtils.javaTypeToSqlParameterType(type));
        } else {
            statement.setObject(place, value);
        }
    }
}
