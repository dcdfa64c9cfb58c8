package io.clusterboost.ignite.internal.members;

import io.clusterboost.ignite.ClusterNode;
import io.clusterboost.jdbc.SetupException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.util.Assert;

/** Waits for the expected nodes, once. */
public final class Readiness {

    private static final Logger log = LoggerFactory.getLogger(Readiness.class);

    private final Membership membership;
    private final Topology topology;
    private final NodeDirectory registry;
    private final int expected;
    private final Duration timeout;
    private final CompletableFuture<Boolean> ready = new CompletableFuture<>();
    private final CountDownLatch gathered = new CountDownLatch(1);
    private final Thread startingThread = Thread.currentThread();

    /** One peer may leave before another is known to have started. Both count, if they were there at once. */
    private final Set<List<Member>> peersAtOnce = ConcurrentHashMap.newKeySet();

    private volatile boolean closing;

    public Readiness(Membership membership, Topology topology, NodeDirectory registry, int expected, Duration timeout) {
        this.membership = membership;
        this.topology = topology;
        this.registry = registry;
        this.expected = expected;
        this.timeout = timeout;
        topology.watch(this::count);
    }

    /** Throws if they do not come, or if the application begins to close first: its runners must not start then. */
    public void gather() throws InterruptedException {
        count();
        if (gathered.getCount() > 0) {
            log.info("Waiting for {} nodes", expected);
        }
        if (gathered.await(timeout.toNanos(), TimeUnit.NANOSECONDS)) {
            ready.complete(true);
        } else {
            ready.completeExceptionally(tooFew(membership.startedNodes()));
        }
        await();
    }

    public void close() {
        ready.completeExceptionally(new SetupException(
                "The application closed before the cluster was ready.", "Nothing, if it was told to stop."));
        closing = true;
        gathered.countDown();
    }

    public boolean isReady() {
        return !closing && ready.isDone() && !ready.isCompletedExceptionally();
    }

    public void await() throws InterruptedException {
        if (Thread.currentThread().equals(startingThread)) {
            requireStarted();
        }
        try {
            ready.get();
        } catch (ExecutionException failure) {
            throw (SetupException) failure.getCause();
        }
    }

    /** A task must not meet half-built beans, and waiting for them from the thread that builds them would never end. */
    public void requireStarted() {
        Assert.state(
                membership.isLocalStarted(),
                "The cluster takes calls once this application has started. Call it from a ClusterReadyEvent listener or later.");
    }

    private void count() {
        if (gathered.getCount() == 0 || !membership.isLocalStarted()) {
            return;
        }
        peersAtOnce.add(topology.view().members().values().stream()
                .filter(member -> !member.igniteNode().isLocal() && !member.leaving)
                .toList());
        if (peersAtOnce.stream().anyMatch(this::areEnough)) {
            gathered.countDown();
        }
    }

    private boolean areEnough(List<Member> peers) {
        return peers.stream().filter(peer -> peer.started).count() + 1 >= expected;
    }

    private SetupException tooFew(List<ClusterNode> nodes) {
        String silent = registry.peers().stream()
                .filter(peer -> peer.beating()
                        && !topology.view().members().containsKey(peer.node().id()))
                .map(peer -> "%s at %s:%d"
                        .formatted(
                                peer.node().name(),
                                peer.address().getHostString(),
                                peer.address().getPort()))
                .collect(Collectors.joining(", "));
        return new SetupException(
                "After %d ms the cluster has %d of %d expected nodes, so %d missing. These came: %s."
                        .formatted(
                                timeout.toMillis(),
                                nodes.size(),
                                expected,
                                expected - nodes.size(),
                                nodes.stream().map(ClusterNode::name).collect(Collectors.joining(", "))),
                !silent.isEmpty()
                        ? "These are alive in the database but out of reach: %s. Open the discovery and communication ports between the nodes, or correct their cluster.address or cluster.advertised-address."
                                .formatted(silent)
                        : "Start the other nodes with the same application name, cluster.secret and database or cluster.hosts, and open the discovery and communication ports between them. Or lower cluster.expected-nodes, or raise cluster.startup-timeout.");
    }
}
