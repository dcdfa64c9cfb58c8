package io.clusterboost.ignite;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import org.apache.ignite.spi.discovery.tcp.TcpDiscoverySpi;
import org.junit.jupiter.api.Test;

/** A node whose port is taken listens on a later one, which the host list may not name. */
class TakenPortIT {

    private final Hosts hosts = Hosts.forNodes(2);

    @Test
    void aPeerThatRestartsIgniteFindsTheNodeAgain() throws IOException {
        try (Socket squatter = new Socket()) {
            squatter.bind(new InetSocketAddress(
                    InetAddress.getLoopbackAddress(), hosts.ports().get(1)));
            try (TestNode peer = TestNode.start(TestNode.with(), hosts.node(0));
                    TestNode moved = TestNode.start(TestNode.with(), hosts.node(1))) {
                TestNode.awaitOneCluster(peer, moved);
                assertThat(portOf(moved)).isNotIn(hosts.ports());

                peer.crashIgnite();

                TestNode.awaitOneCluster(peer, moved);
            }
        }
    }

    private static int portOf(TestNode node) {
        return ((TcpDiscoverySpi) node.ignite().configuration().getDiscoverySpi()).getLocalPort();
    }
}
