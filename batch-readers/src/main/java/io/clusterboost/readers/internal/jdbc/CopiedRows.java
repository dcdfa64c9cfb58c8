package io.clusterboost.readers.internal.jdbc;

import io.clusterboost.mapping.internal.shape.RowMap;
import io.clusterboost.mapping.internal.wire.WireRow;
import io.clusterboost.mapping.internal.wire.WireType;
import io.clusterboost.readers.internal.copy.OpenCopy;
import io.clusterboost.readers.internal.page.Sizes;
import io.clusterboost.readers.internal.query.Clause;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;

/** The rows of a binary {@code COPY}. Those that go to a writer as they are stay undecoded. */
final class CopiedRows implements RowStream {

    private final OpenCopy copy;
    private final BoundReader reader;

    /** Null where rows are decoded at once. */
    private final @Nullable RowMap passing;

    private final int[] fields;
    private final WireType[] types;
    private final long overhead;
    private final boolean inOrder;
    private @Nullable WireRow row;

    private CopiedRows(OpenCopy copy, BoundReader reader) {
        this.copy = copy;
        this.reader = reader;
        this.passing = reader.emptyRowToPass().orElse(null);
        this.fields = reader.fieldsInResult();
        this.types = Arrays.stream(fields).mapToObj(copy::type).toArray(WireType[]::new);
        this.inOrder = Arrays.equals(
                fields, IntStream.range(0, reader.resultColumns().size()).toArray());
        this.overhead = 3L * Sizes.VALUE_BYTES + (long) fields.length * Integer.BYTES;
    }

    /** Empty where only a prepared statement can read the query. */
    static Optional<RowStream> start(BoundReader reader, Clause query, boolean streamed) {
        return OpenCopy.start(reader.selection, query, reader.resultColumns(), streamed)
                .map(copy -> new CopiedRows(copy, reader));
    }

    @Override
    public String route() {
        return "binary COPY";
    }

    @Override
    public boolean next() throws SQLException {
        row = copy.next();
        return row != null;
    }

    @Override
    public @Nullable Object key() {
        return reader.key(Objects.requireNonNull(row));
    }

    @Override
    public Object item(@Nullable Object key, long number) throws SQLException {
        WireRow current = Objects.requireNonNull(row);
        if (passing == null) {
            return reader.read(current, key, number);
        }
        reader.bytes += overhead + current.bytes().length;
        return passing.holding(inOrder ? current : current.select(fields, types));
    }

    @Override
    public DataAccessException translate(SQLException failure) {
        return copy.session().translate(failure);
    }

    @Override
    public void abandon() {
        copy.session().abandon();
    }

    @Override
    public void close() {
        copy.session().release();
    }
}
