package io.clusterboost.ignite.internal.tasks;

import io.clusterboost.ignite.Cluster;
import io.clusterboost.ignite.ClusterFuture;
import io.clusterboost.ignite.ClusterGroup;
import io.clusterboost.ignite.ClusterJob;
import io.clusterboost.ignite.ClusterNode;
import io.clusterboost.ignite.ClusterTask;
import io.clusterboost.ignite.internal.members.CoveringNodes;
import io.clusterboost.ignite.internal.members.Membership;
import io.clusterboost.ignite.internal.members.Readiness;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** The cluster as one caller sees it, with that caller's time limit and tracking id. */
public record IgniteCluster(
        Membership membership,
        Readiness readiness,
        CallDispatcher dispatcher,
        @Nullable String trackingId,
        @Nullable Duration timeout)
        implements Cluster {

    @Override
    public String getLocalNode() {
        return membership.localNode().id();
    }

    @Override
    public List<ClusterNode> getNodes() {
        return membership.startedNodes();
    }

    @Override
    public ClusterGroup getClusterGroup() {
        readiness.requireStarted();
        return CoveringNodes.ofAll(getNodes().stream().map(ClusterNode::id).toList());
    }

    @Override
    public long getNodeOrder() {
        return membership.order();
    }

    @Override
    public boolean isFirstNode() {
        return membership.isOldest();
    }

    @Override
    public boolean isActivated() {
        return readiness.isReady();
    }

    @Override
    public void waitForReady() throws InterruptedException {
        readiness.await();
    }

    @Override
    public Cluster withTimeout(Duration limit) {
        Assert.isTrue(!limit.isNegative() && !limit.isZero(), "The timeout must be positive");
        return new IgniteCluster(membership, readiness, dispatcher, trackingId, limit);
    }

    @Override
    public IgniteCluster track(String id) {
        Assert.hasText(id, "The tracking id must not be blank");
        return new IgniteCluster(membership, readiness, dispatcher, id, timeout);
    }

    @Override
    public ClusterFuture<@Nullable Void> executeAsync(ClusterGroup group, Runnable work) {
        return call(group, TaskRequest.Kind.RUNNABLE, List.of(), work);
    }

    @Override
    public ClusterFuture<@Nullable Void> executeBeanAsync(ClusterGroup group, Class<? extends Runnable> bean) {
        return call(group, TaskRequest.Kind.RUNNABLE, List.of(bean), null);
    }

    @Override
    public <R extends @Nullable Object> ClusterFuture<R> runAsync(ClusterGroup group, ClusterJob<R> job) {
        return call(group, TaskRequest.Kind.JOB, List.of(), job);
    }

    @Override
    public <R extends @Nullable Object> ClusterFuture<R> runBeanAsync(
            ClusterGroup group, Class<? extends ClusterJob<R>> bean) {
        return call(group, TaskRequest.Kind.JOB, List.of(bean), null);
    }

    @Override
    public <A extends @Nullable Object, R extends @Nullable Object> ClusterFuture<R> runBeanAsync(
            ClusterGroup group, Class<? extends ClusterTask<A, R>> bean, A argument) {
        return call(group, TaskRequest.Kind.TASK, List.of(bean), argument);
    }

    /** A group that the application has made of all nodes covers the repositories too. */
    public ClusterGroup sharing(ClusterGroup group) {
        return group.nodes() instanceof CoveringNodes || !group.equals(getClusterGroup())
                ? group
                : CoveringNodes.ofAll(group.nodes());
    }

    public <R extends @Nullable Object> ClusterFuture<R> call(
            ClusterGroup group, TaskRequest.Kind kind, List<Class<?>> beans, @Nullable Object argument) {
        readiness.requireStarted();
        return dispatcher.dispatch(
                sharing(group), new CallDispatcher.Order(kind, beans, argument, trackingId, timeout));
    }
}
