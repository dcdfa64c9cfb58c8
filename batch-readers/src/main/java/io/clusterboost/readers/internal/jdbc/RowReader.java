package io.clusterboost.readers.internal.jdbc;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.Column;
import io.clusterboost.mapping.internal.shape.Binding;
import io.clusterboost.mapping.internal.shape.ColumnNames;
import io.clusterboost.mapping.internal.shape.Shape;
import io.clusterboost.mapping.internal.wire.WireRow;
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
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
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

    RowReader(Selection selection, JdbcOptions options, List<Integer> wanted) {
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
                        direct && !shape.wanted().isEmpty(),
                        shape.isMap(),
                        options.zone))
                .toList();
        return new BoundReader(selection, options, binding, readers, shape.isMap(), direct);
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

    final @Nullable Object key(WireRow row) {
        return keyAt.length == 0 ? null : selection.key().read(row, keyAt);
    }

    /** The columns that are selected as they are. */
    final List<ResultColumn> resultColumns() {
        return selected.stream().map(selection.columns()::get).toList();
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
        return this instanceof BoundReader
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
