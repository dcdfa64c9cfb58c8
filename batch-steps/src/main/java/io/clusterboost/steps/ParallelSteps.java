package io.clusterboost.steps;

import io.clusterboost.readers.Source;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.infrastructure.item.ItemProcessor;
import org.springframework.batch.infrastructure.item.ItemWriter;
import org.springframework.util.Assert;

/** Builds {@link ParallelStep}s: name, source, an optional processor, writer, and then any options. */
public final class ParallelSteps {

    private final StepServices services;

    ParallelSteps(StepServices services) {
        this.services = services;
    }

    public Named named(String stepName) {
        Assert.hasText(stepName, "A step needs a name");
        return new Named(stepName);
    }

    /** A step that needs its source. */
    public final class Named {

        private final String name;

        private Named(String name) {
            this.name = name;
        }

        public <I> Reading<I, I> read(Source<I> source) {
            return read(job -> source);
        }

        /** Reads a source that depends on the job. Each node calls the function, and must get the same source. */
        public <I> Reading<I, I> read(Function<JobValues, ? extends Source<I>> source) {
            return new Reading<>(name, source, null);
        }
    }

    /** A step that needs its writer. It reads items of type {@code I} and so far yields items of type {@code O}. */
    public final class Reading<I, O> {

        private final String name;
        private final Function<JobValues, ? extends Source<I>> source;
        private final @Nullable ItemProcessor<? super I, ? extends O> processor;

        private Reading(
                String name,
                Function<JobValues, ? extends Source<I>> source,
                @Nullable ItemProcessor<? super I, ? extends O> processor) {
            this.name = name;
            this.source = source;
            this.processor = processor;
        }

        /**
         * Transforms each item; null filters it out. All workers of a node share the processor unless it is
         * step-scoped, and after a failure it may see an item again.
         */
        public <R> Reading<I, R> process(ItemProcessor<? super I, ? extends R> itemProcessor) {
            Assert.state(processor == null, () -> "Step '%s' has a processor already; compose the two".formatted(name));
            return new Reading<>(name, source, itemProcessor);
        }

        public ParallelStepBuilder write(ItemWriter<? super O> writer) {
            return writeTo(job -> writer);
        }

        /** Writes to a target that depends on the job. Each node calls the function, and must get the same target. */
        public ParallelStepBuilder writeTo(Function<JobValues, ? extends ItemWriter<? super O>> writer) {
            return new ParallelStepBuilder(name, new Pipeline<I, O>(source, processor, writer), services);
        }
    }
}
