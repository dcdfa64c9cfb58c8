package io.clusterboost.readers;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.Binding;
import io.clusterboost.mapping.Column;
import io.clusterboost.mapping.Conversion;
import io.clusterboost.mapping.Conversions;
import io.clusterboost.mapping.Shape;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;

/** Turns the rows of one cursor into items. It selects only the columns that the item and the key need. */
abstract class RowReader {

    final Selection selection;

    /** Indexes among the selection's columns, in the order in which they are selected. */
    private final List<Integer> selected = new ArrayList<>();

    private final int[] keyAt;

    /** The heap that the items so far take, roughly. */
    long bytes;

    private RowReader(Selection selection, List<Integer> wanted) {
        this.selection = selection;
        List<String> names =
                selection.columns().stream().map(ResultColumn::name).toList();
        List<Integer> key = selection.key().parts().stream()
                .map(part -> names.indexOf(part.column().name()))
                .toList();
        IntStream.range(0, names.size())
                .filter(index -> wanted.contains(index) || key.contains(index) || selection.verbatim() != null)
                .forEach(selected::add);
        this.keyAt = key.stream().mapToInt(this::indexInResult).toArray();
    }

    static RowReader of(Selection selection, Shape<?> shape) {
        List<Column> columns =
                selection.columns().stream().map(ResultColumn::column).toList();
        return new Bound(selection, shape.bind(columns, selection.name()));
    }

    static RowReader of(Selection selection, RowMapper<?> mapper) {
        return new Mapped(selection, mapper);
    }

    /** The item, or a {@link BadRow}. Rows are numbered from 0. */
    abstract Object read(ResultSet row, @Nullable Object key, long number) throws SQLException;

    final @Nullable Object key(ResultSet row) throws SQLException {
        return keyAt.length == 0 ? null : selection.key().read(row, keyAt);
    }

    final String selectList() {
        return selected.stream()
                .map(index ->
                        selection.dialect().quote(selection.columns().get(index).name()))
                .collect(Collectors.joining(", "));
    }

    final boolean unbounded() {
        return selected.stream()
                .anyMatch(index -> selection.columns().get(index).unbounded());
    }

    final String place(@Nullable Object key, long number) {
        return selection.name() + ", row "
                + (key == null ? number + 1 : selection.key().describe(key));
    }

    final int indexInResult(int column) {
        return selected.indexOf(column) + 1;
    }

    private static final class Bound extends RowReader {

        private record Field(ResultColumn column, int at, Conversion conversion, boolean primitive) {}

        private final Binding<?> binding;
        private final Field[] fields;
        private final @Nullable Object[] values;

        Bound(Selection selection, Binding<?> binding) {
            super(selection, binding.slots().stream().map(Binding.Slot::source).toList());
            this.binding = binding;
            this.fields = binding.slots().stream().map(this::field).toArray(Field[]::new);
            this.values = new Object[fields.length];
        }

        private Field field(Binding.Slot slot) {
            Class<?> wanted = slot.target().type();
            ResultColumn column = selection.columns().get(slot.source()).readFor(selection.dialect(), wanted);
            try {
                Conversion conversion = Conversions.between(column.type(), wanted);
                return new Field(column, indexInResult(slot.source()), conversion, wanted.isPrimitive());
            } catch (BadDataException misfit) {
                throw new BadDataException(selection.name() + ", column " + column.name() + ": " + misfit.getMessage());
            }
        }

        @Override
        Object read(ResultSet row, @Nullable Object key, long number) throws SQLException {
            int index = 0;
            try {
                for (; index < fields.length; index++) {
                    values[index] = value(row, fields[index]);
                }
                bytes += (fields.length + 2L) * Sizes.VALUE_BYTES;
                return binding.create(values);
            } catch (BadDataException fault) {
                return index < fields.length
                        ? BadRow.of(place(key, number), fields[index].column().name(), fault)
                        : BadRow.refused(place(key, number), fault);
            }
        }

        private @Nullable Object value(ResultSet row, Field field) throws SQLException {
            Object value;
            try {
                value = field.column().read(row, field.at());
            } catch (SQLException failure) {
                // Class 22 is a value that Java's type cannot hold, such as a numeric NaN.
                if (Objects.requireNonNullElse(failure.getSQLState(), "").startsWith("22")) {
                    throw new BadDataException(String.valueOf(failure.getMessage()), failure);
                }
                throw failure;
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
    }

    private static final class Mapped extends RowReader {

        private final RowMapper<?> mapper;
        private final int[] unbounded;

        Mapped(Selection selection, RowMapper<?> mapper) {
            super(
                    selection,
                    IntStream.range(0, selection.columns().size()).boxed().toList());
            this.mapper = mapper;
            this.unbounded = IntStream.range(0, selection.columns().size())
                    .filter(index -> selection.columns().get(index).unbounded())
                    .toArray();
        }

        @Override
        Object read(ResultSet row, @Nullable Object key, long number) throws SQLException {
            Object item;
            try {
                item = mapper.mapRow(row, (int) number);
            } catch (BadDataException fault) {
                return BadRow.refused(place(key, number), fault);
            }
            if (item == null) {
                // To a step, null is the end of the input.
                throw new IllegalStateException("The RowMapper gave null for " + place(key, number)
                        + ". To leave a row out, filter it in SQL or in a processor.");
            }
            bytes += (selection.columns().size() + 2L) * Sizes.VALUE_BYTES;
            for (int index : unbounded) {
                bytes += Sizes.extraBytes(selection.columns().get(index).read(row, index + 1));
            }
            return item;
        }
    }
}
