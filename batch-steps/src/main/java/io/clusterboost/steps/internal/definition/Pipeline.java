package io.clusterboost.steps.internal.definition;

import io.clusterboost.readers.Source;
import io.clusterboost.steps.JobValues;
import io.clusterboost.steps.internal.output.PartitionWriter;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.infrastructure.item.ItemProcessor;

/** The parts of a step as the user gave them. With no processor, {@code I} and {@code O} are the same type. */
public record Pipeline<I, O>(
        Function<JobValues, ? extends Source<I>> source,
        @Nullable ItemProcessor<? super I, ? extends O> processor,
        Function<JobValues, ? extends PartitionWriter<O>> writer,
        List<Total> totals) {}
