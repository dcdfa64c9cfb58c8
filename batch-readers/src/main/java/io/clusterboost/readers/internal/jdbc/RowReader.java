package io.clusterboost.readers.internal.jdbc;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.Column;
import io.clusterboost.mapping.internal.convert.Conversion;
import io.clusterboost.mapping.internal.convert.Conversions;
import io.clusterboost.mapping.internal.shape.Binding;
import io.clusterboost.mapping.internal.shape.ColumnNames;
import io.clusterboost.mapping.internal.shape.Shape;
import io.clusterboost.readers.BadRow;
import io.clusterboost.readers.Range;
import io.clusterboost.readers.internal.page.Sizes;
import io.clusterboost.readers.internal.query.BinaryTransfer;
import io.clusterboost.readers.internal.query.Clause;
import io.clusterboost.readers.internal.query.JdbcOptions;
import io.clusterboost.readers.internal.query.ResultColumn;
import io.clusterboost.readers.internal.query.Selection;
import io.clusterboost.readers.internal.query.SnapshotChoice;
import io.clusterboost.readers.internal.query.WorkTable;
import io.clusterboost.readers.internal.values.NotFinite;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;

/** Turns the rows of one cursor into items. It selects only the columns that the item and the key need. */
public abstract class RowReader {

    final Selection selection;

    /** Indexes among the selection's columns, in the order in which they are selected. */
    private final List<Integer> selected = new ArrayList<>();

    /** What is selected after them, for the columns that cannot be read as they are. */
    private final List<String> expressions = new ArrayList<>();

    private final int[] keyAt;

    /** The heap that the items so far take, roughly. */
    long bytes;

    /** Null unless the rows have no key and must be resumable. */
    final @Nullable KeylessPosition trail;

    private RowReader(Selection selection, JdbcOptions options, List<Integer> wanted) {
        this.selection = selection;
        this.trail = options.trailed && !selection.key().exists() ? new KeylessPosition() : null;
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

    static RowReader of(Selection selection, JdbcOptions options, Shape<?> shape, boolean direct) {
        Binding<?> binding = shape.bind(offered(selection, options), selection.name());
        List<ColumnReader> readers = binding.slots().stream()
                .map(slot -> ColumnReader.of(
                        selection,
                        selection.columns().get(slot.source()),
                        slot.target(),
                        direct,
                        shape.isMap(),
                        options.zone))
                .toList();
        return new Bound(selection, options, binding, readers, shape.isMap());
    }

    static RowReader of(Selection selection, JdbcOptions options, RowMapper<?> mapper) {
        return new Mapped(selection, options, mapper);
    }

    /** The selection's columns, with no name for those that are ignored. */
    public static List<Column> offered(Selection selection, JdbcOptions options) {
        return selection.columns().stream()
                .map(each -> new Column(
                        ColumnNames.indexOf(each.name(), options.ignored) < 0 && !isAdded(each, options)
                                ? each.name()
                                : "",
                        each.type(),
                        false,
                        false,
                        selection.dialect().types().otherValues(each.type(), each.typeName()),
                        each.typeName()))
                .toList();
    }

    private static boolean isAdded(ResultColumn column, JdbcOptions options) {
        return options.snapshot == SnapshotChoice.WORK_TABLE && WorkTable.isRowNumber(column);
    }

    /** The item, or a {@link BadRow}. Rows are numbered from 0. */
    abstract Object read(ResultSet row, @Nullable Object key, long number) throws SQLException;

    final @Nullable Object key(ResultSet row) throws SQLException {
        return keyAt.length == 0 ? null : selection.key().read(row, keyAt);
    }

    final String selectList() {
        return Stream.concat(
                        selected.stream()
                                .map(index -> selection
                                        .dialect()
                                        .quote(selection.columns().get(index).name())),
                        expressions.stream())
                .collect(Collectors.joining(", "));
    }

    /** The query for a whole range. */
    final Clause all(Range range) {
        return expressions.isEmpty() || selection.verbatim() == null
                ? selection.all(selectList(), range)
                : selection.aroundVerbatim(expressions);
    }

    public final boolean unbounded() {
        return selected.stream()
                .anyMatch(index -> selection.columns().get(index).unbounded());
    }

    /** Nobody knows which getters a user's mapper calls. */
    final boolean exactInBinary() {
        return this instanceof Bound
                && selected.stream().map(selection.columns()::get).allMatch(BinaryTransfer::isExactFor);
    }

    final String place(@Nullable Object key, long number) {
        return selection.name() + ", row "
                + (key == null ? number + 1 : selection.key().describe(key));
    }

    final int indexInResult(int column) {
        return selected.indexOf(column) + 1;
    }

    /** Adds an expression to what is selected, and gives its index in the result. */
    final int select(String expression) {
        expressions.add(expression + " as cb_value_" + expressions.size());
        return selected.size() + expressions.size();
    }

    private static final class Bound extends RowReader {

        private record Field(ColumnReader reader, int at, Conversion conversion, boolean primitive) {}

        private final Binding<?> binding;
        private final Field[] fields;
        private final @Nullable Object[] values;

        private final boolean intoMaps;

        Bound(
                Selection selection,
                JdbcOptions options,
                Binding<?> binding,
                List<ColumnReader> readers,
                boolean intoMaps) {
            super(
                    selection,
                    options,
                    IntStream.range(0, readers.size())
                            .filter(index -> readers.get(index).expression() == null)
                            .mapToObj(index -> binding.slots().get(index).source())
                            .toList());
            this.binding = binding;
            this.intoMaps = intoMaps;
            this.fields = new Field[readers.size()];
            for (int index = 0; index < fields.length; index++) {
                ColumnReader reader = readers.get(index);
                String expression = reader.expression();
                int at = expression == null
                        ? indexInResult(binding.slots().get(index).source())
                        : select(expression);
                fields[index] = new Field(
                        reader, at, reader.conversion(), reader.wanted().isPrimitive());
            }
            this.values = new Object[fields.length];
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
                        ? BadRow.of(
                                place(key, number),
                                fields[index].reader().column().name(),
                                fault)
                        : BadRow.refused(place(key, number), fault);
            }
        }

        private @Nullable Object value(ResultSet row, Field field) throws SQLException {
            Object value;
            try {
                value = field.reader().read(row, field.at());
            } catch (SQLException failure) {
                return unfit(row, field, failure);
            }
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

    private static final class Mapped extends RowReader {

        private final RowMapper<?> mapper;
        /** The columns that are read once more, for their size or for the trail. */
        private final int[] watched;

        Mapped(Selection selection, JdbcOptions options, RowMapper<?> mapper) {
            super(
                    selection,
                    options,
                    IntStream.range(0, selection.columns().size()).boxed().toList());
            this.mapper = mapper;
            this.watched = IntStream.range(0, selection.columns().size())
                    .filter(index ->
                            trail != null || selection.columns().get(index).unbounded())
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
            for (int index : watched) {
                ResultColumn column = selection.columns().get(index);
                // The mapper may have taken a NaN as a double.
                Object value =
                        column.type() == BigDecimal.class ? row.getObject(index + 1) : column.read(row, index + 1);
                bytes += Sizes.extraBytes(value);
                if (trail != null) {
                    trail.add(value);
                }
            }
            return item;
        }
    }
}
