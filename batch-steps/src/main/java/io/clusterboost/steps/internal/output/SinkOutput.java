package io.clusterboost.steps.internal.output;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.mapping.Column;
import io.clusterboost.readers.Source;
import io.clusterboost.steps.internal.partition.LocalPieces;
import io.clusterboost.steps.internal.partition.Partition;
import io.clusterboost.steps.internal.partition.PieceStore;
import io.clusterboost.writers.Sink;
import io.clusterboost.writers.internal.effects.Destination;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;
import org.springframework.aop.framework.AopProxyUtils;

/** Commits what a sink stages for each chunk as pieces, in the checkpoints' database. */
public record SinkOutput<O>(Sink<? super O> given, LocalPieces localPieces) implements Output<O> {

    @Override
    public Opened<O> open(Sql sql, String runId, Partition partition) {
        PieceStore pieces = new PieceStore(sql, runId);
        AtomicLong place = new AtomicLong(pieces.nextPlace(partition.number()));
        return new Opened<O>(
                chunk -> {
                    byte[] staged = given.stage(runId, chunk.getItems());
                    localPieces
                            .keep(staged)
                            .ifPresentOrElse(
                                    reference -> pieces.addReference(partition.number(), place.get(), reference),
                                    () -> pieces.add(partition.number(), place.get(), staged));
                    place.incrementAndGet();
                },
                UnaryOperator.identity());
    }

    @Override
    public Optional<DataSource> dataSource() {
        return given.dataSource();
    }

    @Override
    public Destination destination() {
        return new Destination(
                given.terms()
                        .withFixed(
                                "the sink's class",
                                AopProxyUtils.ultimateTargetClass(given).getName()),
                List.of());
    }

    @Override
    public List<Column> columns() {
        return given.columns();
    }

    @Override
    public Output<O> shapedFor(Source<?> source) {
        return new SinkOutput<>(given.shapedFor(source::names), localPieces);
    }

    @Override
    public String routeOf(String runId, List<O> items) {
        return localPieces.isUsed() && localPieces.hasRoom() ? "way of the manager's disk" : given.routeOf(runId);
    }

    @Override
    public boolean writesInBulk() {
        return true;
    }

    @Override
    public Optional<Sink<?>> sink() {
        return Optional.of(given);
    }
}
