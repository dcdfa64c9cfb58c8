package io.clusterboost.ignite;

import org.jspecify.annotations.Nullable;

/** Work that takes an argument. Each node runs its own bean, so only the argument and the result travel. */
@FunctionalInterface
public interface ClusterTask<A extends @Nullable Object, R extends @Nullable Object> {

    R run(A argument);
}
