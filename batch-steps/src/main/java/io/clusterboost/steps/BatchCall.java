package io.clusterboost.steps;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A call to a service for several items. Many threads call it at once. */
@FunctionalInterface
public interface BatchCall<T, R> {

    /** Returns one answer for each item, in the items' order. An answer that is null filters its item out. */
    List<? extends @Nullable R> call(List<T> items, CallBatch<T> batch) throws Exception;
}
