package io.clusterboost.steps;

import java.util.function.Function;
import org.springframework.batch.infrastructure.item.ItemWriter;

/**
 * Where a step's items can go. It also gives these methods the signatures that a program has linked to if it was
 * compiled against release 0.1.0.
 */
interface Outlets<O> {

    ParallelStepBuilder write(ItemWriter<? super O> writer);

    ParallelStepBuilder writeTo(Function<JobValues, ? extends ItemWriter<? super O>> writer);
}
