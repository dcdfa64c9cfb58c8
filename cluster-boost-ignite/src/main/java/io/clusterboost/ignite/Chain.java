package io.clusterboost.ignite;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline of {@link ClusterTask} beans that runs on several nodes. A chain and its steps are immutable: building one
 * runs nothing, and each {@link ChainStep#run} runs all of it again.
 */
public final class Chain {

    private final Cluster cluster;
    private final Supplier<ClusterGroup> group;
    private final String trackingId;

    private Chain(Cluster cluster, Supplier<ClusterGroup> group, String trackingId) {
        this.cluster = cluster.track(trackingId);
        this.group = group;
        this.trackingId = trackingId;
    }

    /** A chain on the nodes that the cluster has when it is run, under the caller's tracking id or a new one. */
    public static Chain of(Cluster cluster) {
        Optional<String> inherited = cluster instanceof IgniteCluster own ? own.knownTrackingId() : Optional.empty();
        return new Chain(
                cluster,
                cluster::getClusterGroup,
                inherited.orElseGet(() -> UUID.randomUUID().toString()));
    }

    public Chain on(ClusterGroup nodes) {
        return new Chain(cluster, () -> nodes, trackingId);
    }

    /** The same chain, whose steps are audited under this id. */
    public Chain track(String id) {
        return new Chain(cluster, group, id);
    }

    public String getTrackingId() {
        return trackingId;
    }

    /** The first step, with null as its argument. */
    @SuppressWarnings("NullAway") // Whoever picks this form has a step that takes null.
    public <A extends @Nullable Object, R extends @Nullable Object> ChainStep<A, R> map(
            Class<? extends ClusterTask<A, R>> bean) {
        return map(bean, null);
    }

    public <A extends @Nullable Object, R extends @Nullable Object> ChainStep<A, R> map(
            Class<? extends ClusterTask<A, R>> bean, A argument) {
        return new ChainStep<>(this, () -> ChainStep.toEach(group.get().nodes(), argument), List.of(bean.getName()));
    }

    Cluster cluster() {
        return cluster;
    }
}
