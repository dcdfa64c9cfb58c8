package io.clusterboost.steps.internal.stage;

import java.util.List;
import org.springframework.batch.infrastructure.item.ItemProcessor;

/** One of the things that a step does to its items between reading and writing them. */
public sealed interface Stage {

    /** The word that names such stages in the report, such as {@code process}. */
    String kind();

    /**
     * Works on one item at a time.
     *
     * @param many whether the processor's result is an {@link Iterable} of outputs
     */
    record Processing(ItemProcessor<?, ?> processor, boolean many) implements Stage {

        @Override
        public String kind() {
            return "process";
        }
    }

    /**
     * Works on many items at once, on a worker's thread: on all of a chunk, in its transaction, or ahead of a call on
     * the rows that are at hand. It must change nothing, since it may see items again, and some that are never written.
     */
    record Bulk(String kind, Work work) implements Stage {}

    /** Works on up to this many items at once, on a thread of its own and outside any transaction. */
    record Remote(String kind, int size, boolean batched, Work work) implements Stage {}

    /** Answers or rejects each of the items, of which there is at least one. Several threads call it. */
    @FunctionalInterface
    interface Work {

        void on(List<Item> items) throws Exception;
    }
}
