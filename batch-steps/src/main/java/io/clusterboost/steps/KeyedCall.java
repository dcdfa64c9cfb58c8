package io.clusterboost.steps;

import org.jspecify.annotations.Nullable;

/** A call to a service for one item. Many threads call it at once. */
@FunctionalInterface
public interface KeyedCall<T, R> {

    /**
     * Returns the answer, or null to filter the item out.
     *
     * @param key for an {@code Idempotency-Key}: a UUID that is the same whenever this stage is called for this item in
     *     this job instance, on any node
     */
    @Nullable
    R call(T item, String key) throws Exception;
}
