package io.clusterboost.ignite;

import org.jspecify.annotations.Nullable;

/** Work that takes no argument: a bean that each node has, or an object that is sent to them. */
@FunctionalInterface
public interface ClusterJob<R extends @Nullable Object> {

    R run();
}
