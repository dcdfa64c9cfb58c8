package io.clusterboost.writers;

import io.clusterboost.mapping.Column;
import io.clusterboost.writers.internal.effects.Destination;
import io.clusterboost.writers.internal.effects.Footprint;
import io.clusterboost.writers.internal.table.Transactions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.util.Assert;

/**
 * Writes the parts of each item to several tables, in one transaction. Each table gets its rows of the whole chunk at
 * once, in the order in which the parts were added, so add a parent before its children. Thread-safe; each part gives a
 * new writer.
 */
public final class SeveralWriter<T> implements DatabaseWriter<T> {

    private record Part<T, R>(
            Function<? super T, ? extends Iterable<? extends R>> rows, DatabaseWriter<? super R> writer) {

        @SuppressWarnings("unchecked") // A step shows a footprint only the items that it writes.
        Stream<Footprint> footprints() {
            return writer.footprints().stream().map(footprint -> footprint.of(item -> rows.apply((T) item)));
        }

        void write(List<? extends T> items) {
            List<R> all = new ArrayList<>();
            int[] ends = new int[items.size()];
            for (int index = 0; index < ends.length; index++) {
                rows.apply(items.get(index)).forEach(all::add);
                ends[index] = all.size();
            }
            try {
                writer.write(new Chunk<>(all));
            } catch (BadItemException bad) {
                int item = 0;
                while (ends[item] <= bad.index()) {
                    item++;
                }
                throw bad.at(item);
            }
        }
    }

    private final DataSource dataSource;
    private final List<Part<T, ?>> parts;

    SeveralWriter(DataSource dataSource) {
        this(dataSource, List.of());
    }

    private SeveralWriter(DataSource dataSource, List<Part<T, ?>> parts) {
        this.dataSource = dataSource;
        this.parts = parts;
    }

    /** Adds a part of which each item has one row, or none if the function gives null. */
    public <R> SeveralWriter<T> one(Function<? super T, ? extends @Nullable R> row, DatabaseWriter<? super R> writer) {
        return this.<R>many(
                item -> {
                    R given = row.apply(item);
                    return given == null ? List.of() : List.of(given);
                },
                writer);
    }

    /** Adds a part of which each item has any number of rows. */
    public <R> SeveralWriter<T> many(
            Function<? super T, ? extends Iterable<? extends R>> rows, DatabaseWriter<? super R> writer) {
        Assert.isTrue(
                writer.dataSource().equals(dataSource),
                "The parts of an item must go to one database, or a failure could leave only some of them written");
        List<Part<T, ?>> more = new ArrayList<>(parts);
        more.add(new Part<T, R>(rows, writer));
        return new SeveralWriter<>(dataSource, List.copyOf(more));
    }

    @Override
    public DataSource dataSource() {
        return dataSource;
    }

    @Override
    public List<Column> columns() {
        requireParts();
        parts.forEach(part -> part.writer().columns());
        return List.of();
    }

    @Override
    public Destination destination() {
        return parts.stream().map(part -> part.writer().destination()).reduce(Destination.NONE, Destination::and);
    }

    @Override
    public List<Footprint> footprints() {
        return parts.stream().flatMap(Part::footprints).toList();
    }

    @Override
    public Optional<String> unknownEffect() {
        return parts.stream()
                .flatMap(part -> part.writer().unknownEffect().stream())
                .findFirst();
    }

    @Override
    public void open(ExecutionContext context) {
        parts.forEach(part -> part.writer().open(context));
    }

    @Override
    public void close() {
        parts.forEach(part -> part.writer().close());
    }

    @Override
    public void requireRollback() {
        parts.forEach(part -> part.writer().requireRollback());
    }

    @Override
    public void write(Chunk<? extends T> chunk) {
        requireParts();
        Transactions.around(dataSource, () -> parts.forEach(part -> part.write(chunk.getItems())));
    }

    private void requireParts() {
        Assert.state(!parts.isEmpty(), "A writer for several tables needs its parts: add them with one or many");
    }
}
