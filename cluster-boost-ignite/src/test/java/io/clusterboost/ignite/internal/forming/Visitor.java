package io.clusterboost.ignite.internal.forming;

import io.clusterboost.ignite.internal.members.NodeDirectory;
import io.clusterboost.ignite.internal.trust.NodeCertificate;
import io.clusterboost.ignite.internal.trust.PinnedTrust;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.context.ApplicationContext;

/** Puts a node's usual question to the discovery port of a test's node, with a key of its own. */
public record Visitor(NodeCertificate key) {

    public boolean isAnsweredBy(ApplicationContext node, int port) {
        NodeAddress address = node.getBean(NodeNetwork.class).address();
        NodeNetwork own = new NodeNetwork(address, 0, Optional.of(PinnedTrust.context(key, any -> true)), List.of(), 1);
        try (PeerFinder finder = new PeerFinder("application", own, node.getBean(NodeDirectory.class))) {
            return !finder.askAll(Stream.of(new InetSocketAddress(address.bound(), port)))
                    .isEmpty();
        }
    }
}
