package io.clusterboost.ignite;

import io.clusterboost.ignite.internal.tasks.CallDispatcher;
import io.clusterboost.ignite.internal.tasks.IgniteCluster;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.AopProxyUtils;

/**
 * A pipeline of {@link ClusterTask} beans that runs on several nodes. A chain and its steps are immutable: building one
 * runs nothing, and each {@link ChainStep#run} runs all of it again.
 */
public final class Chain {

    /** Has a tracking id if one was asked for. */
    private final IgniteCluster cluster;

    private final Supplier<ClusterGroup> group;
    private final String fallbackId;

    private Chain(IgniteCluster cluster, Supplier<ClusterGroup> group, String fallbackId) {
        this.cluster = cluster;
        this.group = group;
        this.fallbackId = fallbackId;
    }

    /** A chain on the nodes that the cluster has when it is run. Its tracking id is chosen as that of a call is. */
    public static Chain of(Cluster cluster) {
        // Through any proxy round the bean.
        Cluster target =
                cluster instanceof IgniteCluster ? cluster : (Cluster) AopProxyUtils.getSingletonTarget(cluster);
        if (!(target instanceof IgniteCluster own)) {
            throw new IllegalArgumentException(
                    "A chain needs the application's Cluster bean, not " + cluster.getClass());
        }
        return new Chain(
                own,
                own::getClusterGroup,
                own.dispatcher()
                        .currentTrackingId()
                        .orElseGet(() -> UUID.randomUUID().toString()));
    }

    public Chain on(ClusterGroup nodes) {
        return new Chain(cluster, () -> nodes, fallbackId);
    }

    /** The same chain, whose steps are audited under this id. */
    public Chain track(String id) {
        return new Chain(cluster.track(id), group, fallbackId);
    }

    /** A {@link Trackable} argument of the first step replaces an id that was not asked for; the steps know it. */
    public String getTrackingId() {
        return Objects.requireNonNullElse(cluster.trackingId(), fallbackId);
    }

    /** The first step, with null as its argument. */
    @SuppressWarnings("NullAway") // Whoever picks this form has a step that takes null.
    public <A extends @Nullable Object, R extends @Nullable Object> ChainStep<A, R> map(
            Class<? extends ClusterTask<A, R>> bean) {
        return map(bean, null);
    }

    public <A extends @Nullable Object, R extends @Nullable Object> ChainStep<A, R> map(
            Class<? extends ClusterTask<A, R>> bean, A argument) {
        String id = Optional.ofNullable(cluster.trackingId())
                .or(() -> CallDispatcher.trackingIdOf(argument))
                .orElse(fallbackId);
        return new ChainStep<>(
                track(id),
                () -> {
                    ClusterGroup start = cluster.dispatcher().pin(cluster.sharing(group.get()));
                    return new ChainRunner.Values(start, ChainStep.toEach(start.nodes(), argument));
                },
                List.of(bean));
    }

    IgniteCluster cluster() {
        return cluster;
    }
}
