package io.clusterboost.steps;

import io.clusterboost.mapping.Column;
import io.clusterboost.readers.Source;
import io.clusterboost.writers.DatabaseWriter;
import io.clusterboost.writers.TableWriter;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.infrastructure.item.ItemProcessor;

/**
 * A step with the source and target of one execution, on one node.
 *
 * @param divisible false where the order matters, or the writer is a stream that two partitions would both open
 */
record BoundStep<I, O>(
        StepDefinition definition,
        Source<I> source,
        @Nullable ItemProcessor<? super I, ? extends O> processor,
        PartitionWriter<O> writer,
        Target target,
        RejectPolicy rejects,
        boolean divisible,
        OrderNeeds orderNeeds,
        ChunkWatch watch,
        StepTerms terms) {

    /** Call within the step's and the job's scope. */
    static <I, O> BoundStep<I, O> of(
            StepDefinition definition, Pipeline<I, O> pipeline, JobValues job, Targets targets, ChunkWatch watch) {
        PartChecks checks = new PartChecks(definition.name());
        PartitionWriter<O> writer = pipeline.writer().apply(job);
        Object actualWriter = Scopes.targetOf(writer.part());
        Source<I> source = Scopes.targetOf(pipeline.source().apply(job));
        RejectPolicy rejects = definition.rejects().apply(job);
        checks.check("writer", writer.part());
        checks.check(source, rejects);
        List<Column> columns = actualWriter instanceof DatabaseWriter<?> ours ? ours.columns() : List.of();
        if (pipeline.processor() != null) {
            checks.check("processor", pipeline.processor());
        } else if (writer instanceof ExportWriter<O> export) {
            writer = export.of(source);
        } else if (!columns.isEmpty()) {
            source = source.shapedFor(columns);
        }
        Target target = targets.of(definition.name(), source, actualWriter, definition.transactionManager());
        if (!rejects.sensitive().isEmpty()) {
            source = source instanceof StreamSource<I> stock ? stock.withoutQuotations() : source;
        }
        boolean divisible =
                !definition.sequential().test(job) && (target.fenced() || !Wrappers.keepsState(actualWriter));
        StepTerms terms = new StepTerms(source, writer.destination(), target, pipeline.totals());
        OrderNeeds orderNeeds =
                OrderNeeds.of(writer.part(), definition.anyOrder().test(job));
        return new BoundStep<>(
                definition, source, pipeline.processor(), writer, target, rejects, divisible, orderNeeds, watch, terms);
    }

    List<Total> totals() {
        return definition.pipeline().totals();
    }

    ChunkLimits limits(StepProperties properties, int slots) {
        int rows = definition.chunkSize() > 0
                ? definition.chunkSize()
                : Objects.requireNonNullElse(properties.chunk().size(), 0);
        boolean writesInBulk = writer.part() instanceof TableWriter<?> || writer instanceof ExportWriter<?>;
        // A stock reader has a position only after the last item that it gave, so no clock can end its chunk.
        int firstRows = writesInBulk && !(source instanceof StreamSource<?>)
                ? ChunkSizer.FIRST_BULK_ROWS
                : ChunkSizer.FIRST_ROWS;
        return ChunkLimits.of(rows, firstRows, slots, target.fenced());
    }
}
