package io.clusterboost.steps;

import io.clusterboost.jdbc.Backoff;
import io.clusterboost.mapping.Column;
import io.clusterboost.readers.Source;
import io.clusterboost.writers.DatabaseWriter;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.listener.StepListenerFactoryBean;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.infrastructure.item.ItemProcessor;
import org.springframework.batch.infrastructure.item.ItemWriter;

/**
 * A step with the source and target of one execution, on one node.
 *
 * @param divisible false where the writer is a stream, such as a file, that two partitions would both open
 */
record BoundStep<I, O>(
        StepDefinition definition,
        Source<I> source,
        @Nullable ItemProcessor<? super I, ? extends O> processor,
        ItemWriter<? super O> writer,
        Target target,
        boolean divisible,
        ChunkWatch watch) {

    /** Call within the step's and the job's scope. */
    static BoundStep<?, ?> of(StepDefinition definition, StepExecution execution, StepServices services) {
        JobValues job = new JobValues(execution.getJobExecution());
        ChunkWatch watch = new ChunkWatch(
                services.observations().get(),
                execution.getJobExecution().getJobInstance().getJobName(),
                definition.name());
        return Backoff.retry(
                services.properties().databaseWait(),
                () -> bind(definition, definition.pipeline(), job, services, watch));
    }

    private static <I, O> BoundStep<I, O> bind(
            StepDefinition definition,
            Pipeline<I, O> pipeline,
            JobValues job,
            StepServices services,
            ChunkWatch watch) {
        ItemWriter<? super O> writer = pipeline.writer().apply(job);
        ItemWriter<? super O> actualWriter = Scopes.targetOf(writer);
        Source<I> source = Scopes.targetOf(pipeline.source().apply(job));
        check(definition.name(), "writer", writer);
        List<Column> columns = actualWriter instanceof DatabaseWriter<?> ours ? ours.columns() : List.of();
        if (pipeline.processor() != null) {
            check(definition.name(), "processor", pipeline.processor());
        } else if (!columns.isEmpty()) {
            source = source.shapedFor(columns);
        }
        Target target = services.targets().of(definition.name(), actualWriter, definition.transactionManager());
        boolean divisible = target.fenced() || !ScopedParts.keepsState(actualWriter);
        return new BoundStep<>(definition, source, pipeline.processor(), writer, target, divisible, watch);
    }

    private static void check(String stepName, String role, Object part) {
        Object actual = Scopes.targetOf(part);
        if (ScopedParts.keepsState(actual) && !Scopes.isStepScoped(part)) {
            throw new IllegalStateException(
                    ("The %s of step '%s' is an ItemStream that all workers would share. Make it"
                                    + " a @StepScope bean, so that each partition has its own, or use a stock chunk step.")
                            .formatted(role, stepName));
        }
        if (StepListenerFactoryBean.isListener(actual)) {
            throw new IllegalStateException(
                    ("The %s of step '%s' is also a step listener, and workers call none. Make it"
                                    + " a @StepScope bean and inject what it needs, such as #{jobParameters}.")
                            .formatted(role, stepName));
        }
    }

    ChunkLimits limits(StepProperties properties, int slots) {
        int rows = definition.chunkSize() > 0
                ? definition.chunkSize()
                : Objects.requireNonNullElse(properties.chunk().size(), 0);
        return ChunkLimits.of(rows, slots, target.fenced());
    }
}
