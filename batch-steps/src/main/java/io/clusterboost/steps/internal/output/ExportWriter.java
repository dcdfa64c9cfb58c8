package io.clusterboost.steps.internal.output;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.readers.Source;
import io.clusterboost.steps.internal.partition.Partition;
import io.clusterboost.steps.internal.partition.PieceStore;
import io.clusterboost.writers.CsvExport;
import io.clusterboost.writers.internal.effects.Destination;
import java.util.List;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ItemWriter;

/** Commits each chunk of an export as a piece of the file, in the checkpoints' database. */
public record ExportWriter<O>(CsvExport<? super O> export) implements PartitionWriter<O> {

    /** Maps have no properties, so with no processor they take their columns from the source. */
    public ExportWriter<O> of(Source<?> source) {
        return new ExportWriter<>(export.orColumns(source::names));
    }

    @Override
    public Destination destination() {
        return new Destination(export.lines().terms(), List.of());
    }

    @Override
    public boolean canStartOver() {
        return true;
    }

    @Override
    public ItemWriter<O> open(Sql sql, String runId, Partition partition) {
        PieceStore pieces = new PieceStore(sql, runId);
        return new ItemWriter<>() {

            /** It only has to grow, within this hold and from one to the next. */
            private long written = partition.checkpoint().tally().read();

            @Override
            public void write(Chunk<? extends O> chunk) {
                pieces.add(partition.number(), written, export.lines().rows(chunk.getItems()));
                written += chunk.size();
            }
        };
    }
}
