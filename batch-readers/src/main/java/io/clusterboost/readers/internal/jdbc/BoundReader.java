package io.clusterboost.readers.internal.jdbc;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.BadValueException;
import io.clusterboost.mapping.internal.convert.Conversion;
import io.clusterboost.mapping.internal.convert.Conversions;
import io.clusterboost.mapping.internal.shape.Binding;
import io.clusterboost.mapping.internal.shape.RowMap;
import io.clusterboost.mapping.internal.wire.WireRow;
import io.clusterboost.mapping.internal.wire.WireType;
import io.clusterboost.readers.BadRow;
import io.clusterboost.readers.internal.page.Sizes;
import io.clusterboost.readers.internal.query.JdbcOptions;
import io.clusterboost.readers.internal.query.ResultColumn;
import io.clusterboost.readers.internal.query.Selection;
import io.clusterboost.readers.internal.values.NotFinite;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads rows into records, beans or maps. */
final class BoundReader extends RowReader {

    private record Field(ColumnReader reader, int at, Conversion conversion, boolean primitive) {}

    /** One row, which gives each field's value with the type that the item wants. */
    @FunctionalInterface
    private interface Row {
        @Nullable
        Object value(Field field) throws SQLException;
    }

    private final Binding<?> binding;
    private final Field[] fields;

    private final boolean intoMaps;
    private final boolean direct;

    BoundReader(
            Selection selection,
            JdbcOptions options,
            Binding<?> binding,
            List<ColumnReader> readers,
            boolean intoMaps,
            boolean direct) {
        super(
                selection,
                options,
                IntStream.range(0, readers.size())
                        .filter(index -> readers.get(index).expression() == null)
                        .mapToObj(index -> binding.slots().get(index).source())
                        .toList());
        this.binding = binding;
        this.intoMaps = intoMaps;
        this.direct = direct;
        this.fields = new Field[readers.size()];
        for (int index = 0; index < fields.length; index++) {
            ColumnReader reader = readers.get(index);
            String expression = reader.expression();
            int at = expression == null
                    ? indexInResult(binding.slots().get(index).source())
                    : select(expression);
            fields[index] =
                    new Field(reader, at, reader.conversion(), reader.wanted().isPrimitive());
        }
    }

    @Override
    Object read(ResultSet row, @Nullable Object key, long number) throws SQLException {
        return item(field -> value(row, field), key, number);
    }

    /** The same for a row of a binary {@code COPY}. */
    Object read(WireRow row, @Nullable Object key, long number) throws SQLException {
        return item(field -> value(row, field), key, number);
    }

    /** Whether each column is read as it is selected, with no expression and not as an array. */
    boolean readsPlainly() {
        List<ResultColumn> selected = resultColumns();
        return Arrays.stream(fields)
                .allMatch(field -> field.at() <= selected.size()
                        && selected.get(field.at() - 1).equals(field.reader().column()));
    }

    /** For each of the item's values, its place in the result, counted from 0. */
    int[] fieldsInResult() {
        return Arrays.stream(fields).mapToInt(field -> field.at() - 1).toArray();
    }

    /** Present if rows go to a writer whose columns have their types, so that no value needs converting or can be refused here. */
    Optional<RowMap> emptyRowToPass() {
        return direct
                        && trail == null
                        && Arrays.stream(fields)
                                .allMatch(field -> field.reader().wanted()
                                        == field.reader().column().type())
                ? Optional.of((RowMap) binding.create(new Object[fields.length]))
                : Optional.empty();
    }

    private Object item(Row row, @Nullable Object key, long number) throws SQLException {
        // A new array for each row costs the collector less than stores into an old one.
        @Nullable Object[] values = new Object[fields.length];
        int index = 0;
        try {
            for (; index < fields.length; index++) {
                values[index] = row.value(fields[index]);
            }
            bytes += (fields.length + 2L) * Sizes.VALUE_BYTES;
            return binding.create(values);
        } catch (BadDataException fault) {
            BadRow bad = index < fields.length
                    ? BadRow.of(
                            place(key, number), fields[index].reader().column().name(), fault)
                    : BadRow.refused(place(key, number), fault);
            return bad.withRemains(remains(row, values, index));
        }
    }

    private List<Map<String, Object>> remains(Row row, @Nullable Object[] values, int faulty) throws SQLException {
        // A trail sums up what is read, and is stored.
        for (int index = faulty + 1; trail == null && index < fields.length; index++) {
            try {
                values[index] = row.value(fields[index]);
            } catch (BadDataException misfit) {
                values[index] = null;
            }
        }
        return List.of(binding.foreseen(values));
    }

    private @Nullable Object value(ResultSet row, Field field) throws SQLException {
        Object value;
        try {
            value = field.reader().read(row, field.at());
        } catch (SQLException failure) {
            return unfit(row, field, failure);
        }
        return converted(value, field);
    }

    private @Nullable Object value(WireRow row, Field field) {
        Object value = row.value(field.at() - 1);
        if (value instanceof Double && row.type(field.at() - 1) == WireType.NUMERIC) {
            return NotFinite.of(value.toString(), field.reader().wanted(), intoMaps)
                    .orElseThrow(() -> new BadValueException(value, "is not a finite number"));
        }
        return converted(value, field);
    }

    private @Nullable Object converted(@Nullable Object value, Field field) {
        if (trail != null) {
            trail.add(value);
        }
        if (value == null) {
            if (field.primitive()) {
                throw new BadDataException("it is null, which a primitive cannot hold");
            }
            return null;
        }
        bytes += Sizes.extraBytes(value);
        return field.conversion() == Conversions.NONE
                ? value
                : field.conversion().apply(value);
    }

    /** Class 22 is a value that the column's Java type cannot hold, though the item may. */
    private Object unfit(ResultSet row, Field field, SQLException failure) throws SQLException {
        if (!Objects.requireNonNullElse(failure.getSQLState(), "").startsWith("22")) {
            throw failure;
        }
        return NotFinite.of(row.getString(field.at()), field.reader().wanted(), intoMaps)
                .orElseThrow(() -> new BadDataException(String.valueOf(failure.getMessage()), failure));
    }
}
