package io.clusterboost.steps;

import io.clusterboost.jdbc.Sql;
import io.clusterboost.readers.Source;
import io.clusterboost.writers.CsvExport;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ItemWriter;

/** Commits each chunk of an export as a piece of the file, in the checkpoints' database. */
record ExportWriter<O>(CsvExport<? super O> export) implements PartitionWriter<O> {

    /** Maps have no properties, so with no processor they take their columns from the source. */
    ExportWriter<O> of(Source<?> source) {
        return export.needsColumns()
                ? new ExportWriter<>(export.columns(source.names().toArray(String[]::new)))
                : this;
    }

    @Override
    public ItemWriter<O> open(Sql sql, String runId, Partition partition) {
        PieceStore pieces = new PieceStore(sql, runId);
        return new ItemWriter<>() {

            private long written = partition.checkpoint().tally().written();

            @Override
            public void write(Chunk<? extends O> chunk) {
                pieces.add(partition.number(), written, export.rows(chunk.getItems()));
                written += chunk.size();
            }
        };
    }
}
