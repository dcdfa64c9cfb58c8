package io.clusterboost.ignite;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Runs work on the nodes of the cluster. Thread-safe. */
public interface Cluster {

    /** This node's id. */
    String getLocalNode();

    /**
     * The nodes that can take work, oldest first: they are in the topology, their contexts have fully started, and they
     * are not declared dead. Answers from memory.
     */
    List<ClusterNode> getNodes();

    /**
     * Runs the bean of this type once on each node of the group, without blocking. Cancelling the future interrupts the
     * task. If a node leaves, the future fails with a {@link NodeLeftException} among its causes.
     */
    <A extends @Nullable Object, R extends @Nullable Object> CompletableFuture<Collection<R>> runBeanAsync(
            ClusterGroup group, Class<? extends ClusterTask<A, R>> bean, A argument);
}
