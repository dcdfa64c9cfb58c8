package io.clusterboost.ignite.internal.members;

import io.clusterboost.ignite.ClusterNode;
import io.clusterboost.jdbc.internal.nodes.NodeRegistry.Identity;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLContext;

/** Who this node is, and what is known of the others outside Ignite. Only {@link #announce} does I/O. */
public interface NodeDirectory {

    /**
     * Another node that is alive and trusted, and has said where it listens.
     *
     * @param beating whether its heartbeats are on time, so that it has not just been killed
     */
    record Peer(ClusterNode node, InetSocketAddress address, long since, boolean beating) {}

    Identity identity();

    /** Tells the others where this node listens, and then learns of them. */
    void announce(InetSocketAddress address);

    /** Oldest first. */
    List<Peer> peers();

    boolean isDead(String id);

    /** The listener is called when the identity has changed or a node has died. It must not block. */
    void onChange(Runnable listener);

    Optional<String> jdbcUrl();

    /** TLS that trusts the nodes of this cluster. */
    Optional<SSLContext> tls();
}
