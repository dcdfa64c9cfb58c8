package io.clusterboost.steps.internal.definition;

import io.clusterboost.readers.Source;
import io.clusterboost.steps.JobValues;
import io.clusterboost.steps.internal.output.Output;
import io.clusterboost.steps.internal.stage.Stage;
import java.util.List;
import java.util.function.Function;

/** The parts of a step as the user gave them. With no stages, {@code I} and {@code O} are the same type. */
public record Pipeline<I, O>(
        Function<JobValues, ? extends Source<I>> source,
        List<Function<JobValues, Stage>> stages,
        Function<JobValues, ? extends Output<O>> writer,
        List<Total> totals) {}
