package io.clusterboost.ignite.internal.members;

import io.clusterboost.ignite.ClusterNode;
import io.clusterboost.ignite.NodeLeftException;
import io.clusterboost.jdbc.internal.nodes.NodeRegistry.Identity;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.ignite.spi.discovery.tcp.internal.TcpDiscoveryNode;
import org.jspecify.annotations.Nullable;

/** A node in Ignite's topology, and the calls that wait for it. */
public final class Member {

    private static final String ID = "clusterboost.id";
    private static final String NAME = "clusterboost.name";
    private static final String SINCE = "clusterboost.since";

    private final org.apache.ignite.cluster.ClusterNode igniteNode;
    private final ClusterNode node;
    private final Set<CompletableFuture<?>> waiting = ConcurrentHashMap.newKeySet();
    private volatile boolean gone;

    /** Whether its context has fully started. */
    volatile boolean started;

    /** By the monotonic clock, while a greeting is being sent to it. */
    volatile @Nullable Long greetingSince;

    /** Whether it has said that it takes no more tasks. */
    volatile boolean leaving;

    Member(org.apache.ignite.cluster.ClusterNode igniteNode) {
        this.igniteNode = igniteNode;
        this.node = new ClusterNode(idOf(igniteNode), igniteNode.attribute(NAME));
    }

    public static Map<String, Object> attributes(Identity identity, String name) {
        return new HashMap<>(Map.of(ID, identity.id(), NAME, name, SINCE, identity.since()));
    }

    public static String idOf(org.apache.ignite.cluster.ClusterNode igniteNode) {
        return igniteNode.attribute(ID);
    }

    public ClusterNode node() {
        return node;
    }

    public org.apache.ignite.cluster.ClusterNode igniteNode() {
        return igniteNode;
    }

    public long since() {
        return igniteNode.<Long>attribute(SINCE);
    }

    public InetSocketAddress address() {
        return ((TcpDiscoveryNode) igniteNode).socketAddresses().iterator().next();
    }

    /** A future that fails if this node leaves before something completes it. */
    @SuppressWarnings("CollectionUndefinedEquality") // Futures are told apart by identity.
    public <T> CompletableFuture<T> expect() {
        CompletableFuture<T> answer = new CompletableFuture<>();
        waiting.add(answer);
        var unused = answer.whenComplete((result, failure) -> waiting.remove(answer));
        if (gone) {
            leave();
        }
        return answer;
    }

    void leave() {
        gone = true;
        waiting.forEach(answer -> answer.completeExceptionally(new NodeLeftException(node.id())));
    }
}
