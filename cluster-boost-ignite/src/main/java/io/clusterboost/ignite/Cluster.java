package io.clusterboost.ignite;

import io.clusterboost.jdbc.SetupException;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs work on the nodes of the cluster. Thread-safe.
 *
 * <p>A call runs once on each node of its group, or of {@link #getNodes()} without one, and never moves to another node.
 * It ends when all have answered; if any has failed or left, it ends in a {@link ClusterTaskException}. A bean is
 * looked up by its type on each node. Any other work is sent as an object, so its class must exist on every node.
 */
@SuppressWarnings("overloads") // A lambda picks the serializable overload, being the more specific one.
public interface Cluster {

    /** Makes a lambda fit to be sent. What it captures is sent with it. */
    @FunctionalInterface
    interface SentRunnable extends Runnable, Serializable {}

    /** Makes a lambda fit to be sent. What it captures is sent with it. */
    @FunctionalInterface
    interface SentJob<R extends @Nullable Object> extends ClusterJob<R>, Serializable {}

    /** This node's id. */
    String getLocalNode();

    /**
     * The nodes that can take work, oldest first: they are in the topology, their contexts have fully started, and they
     * are not declared dead. Answers from memory.
     */
    List<ClusterNode> getNodes();

    /** This node's place in the order of joining, from 1. It is not lowered when others leave. */
    long getNodeOrder();

    /** Whether this is the oldest live node. During a network cut each half has one. */
    boolean isFirstNode();

    /** Whether the expected nodes have come, and this node has not begun to shut down. */
    boolean isActivated();

    /**
     * Blocks until the expected nodes have come.
     *
     * @throws SetupException if they did not come within {@code cluster.startup-timeout}
     */
    void waitForReady() throws InterruptedException;

    /** The same cluster, whose calls are interrupted and fail on the nodes that take longer than this. */
    Cluster withTimeout(Duration timeout);

    /** The same cluster, whose calls are audited under this id. */
    Cluster track(String trackingId);

    ClusterFuture<@Nullable Void> executeAsync(ClusterGroup group, Runnable work);

    ClusterFuture<@Nullable Void> executeBeanAsync(ClusterGroup group, Class<? extends Runnable> bean);

    <R extends @Nullable Object> ClusterFuture<R> runAsync(ClusterGroup group, ClusterJob<R> job);

    <R extends @Nullable Object> ClusterFuture<R> runBeanAsync(ClusterGroup group, Class<? extends ClusterJob<R>> bean);

    <A extends @Nullable Object, R extends @Nullable Object> ClusterFuture<R> runBeanAsync(
            ClusterGroup group, Class<? extends ClusterTask<A, R>> bean, A argument);

    /** The group of {@link #getNodes()}. */
    ClusterGroup getClusterGroup();

    default ClusterFuture<@Nullable Void> executeAsync(Runnable work) {
        return executeAsync(getClusterGroup(), work);
    }

    default void execute(ClusterGroup group, Runnable work) {
        executeAsync(group, work).results();
    }

    default void execute(Runnable work) {
        execute(getClusterGroup(), work);
    }

    default ClusterFuture<@Nullable Void> executeBeanAsync(Class<? extends Runnable> bean) {
        return executeBeanAsync(getClusterGroup(), bean);
    }

    default void executeBean(ClusterGroup group, Class<? extends Runnable> bean) {
        executeBeanAsync(group, bean).results();
    }

    default void executeBean(Class<? extends Runnable> bean) {
        executeBean(getClusterGroup(), bean);
    }

    default <R extends @Nullable Object> ClusterFuture<R> runAsync(ClusterJob<R> job) {
        return runAsync(getClusterGroup(), job);
    }

    default <R extends @Nullable Object> ClusterResults<R> run(ClusterGroup group, ClusterJob<R> job) {
        return runAsync(group, job).results();
    }

    default <R extends @Nullable Object> ClusterResults<R> run(ClusterJob<R> job) {
        return run(getClusterGroup(), job);
    }

    default <R extends @Nullable Object> ClusterFuture<R> runBeanAsync(Class<? extends ClusterJob<R>> bean) {
        return runBeanAsync(getClusterGroup(), bean);
    }

    default <R extends @Nullable Object> ClusterResults<R> runBean(
            ClusterGroup group, Class<? extends ClusterJob<R>> bean) {
        return runBeanAsync(group, bean).results();
    }

    default <R extends @Nullable Object> ClusterResults<R> runBean(Class<? extends ClusterJob<R>> bean) {
        return runBean(getClusterGroup(), bean);
    }

    default <A extends @Nullable Object, R extends @Nullable Object> ClusterFuture<R> runBeanAsync(
            Class<? extends ClusterTask<A, R>> bean, A argument) {
        return runBeanAsync(getClusterGroup(), bean, argument);
    }

    default <A extends @Nullable Object, R extends @Nullable Object> ClusterResults<R> runBean(
            ClusterGroup group, Class<? extends ClusterTask<A, R>> bean, A argument) {
        return runBeanAsync(group, bean, argument).results();
    }

    default <A extends @Nullable Object, R extends @Nullable Object> ClusterResults<R> runBean(
            Class<? extends ClusterTask<A, R>> bean, A argument) {
        return runBean(getClusterGroup(), bean, argument);
    }

    default void execute(SentRunnable work) {
        execute((Runnable) work);
    }

    default ClusterFuture<@Nullable Void> executeAsync(SentRunnable work) {
        return executeAsync((Runnable) work);
    }

    default void execute(ClusterGroup group, SentRunnable work) {
        execute(group, (Runnable) work);
    }

    default ClusterFuture<@Nullable Void> executeAsync(ClusterGroup group, SentRunnable work) {
        return executeAsync(group, (Runnable) work);
    }

    default <R extends @Nullable Object> ClusterResults<R> run(SentJob<R> job) {
        return run((ClusterJob<R>) job);
    }

    default <R extends @Nullable Object> ClusterFuture<R> runAsync(SentJob<R> job) {
        return runAsync((ClusterJob<R>) job);
    }

    default <R extends @Nullable Object> ClusterResults<R> run(ClusterGroup group, SentJob<R> job) {
        return run(group, (ClusterJob<R>) job);
    }

    default <R extends @Nullable Object> ClusterFuture<R> runAsync(ClusterGroup group, SentJob<R> job) {
        return runAsync(group, (ClusterJob<R>) job);
    }
}
