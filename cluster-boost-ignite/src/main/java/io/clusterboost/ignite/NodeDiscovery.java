package io.clusterboost.ignite;

import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.ignite.IgniteCheckedException;
import org.apache.ignite.spi.IgniteSpiMultipleInstancesSupport;
import org.apache.ignite.spi.discovery.DiscoverySpiHistorySupport;
import org.apache.ignite.spi.discovery.DiscoverySpiMutableCustomMessageSupport;
import org.apache.ignite.spi.discovery.DiscoverySpiOrderSupport;
import org.apache.ignite.spi.discovery.tcp.TcpDiscoveryIoSession;
import org.apache.ignite.spi.discovery.tcp.TcpDiscoverySpi;
import org.apache.ignite.spi.discovery.tcp.internal.TcpDiscoveryNode;
import org.apache.ignite.spi.discovery.tcp.ipfinder.vm.TcpDiscoveryVmIpFinder;

/** Ignite's discovery, made to advertise one address, to join only where it is sent, and to answer a {@link Scout}. */
@IgniteSpiMultipleInstancesSupport(true)
@DiscoverySpiOrderSupport(true)
@DiscoverySpiHistorySupport(true)
@DiscoverySpiMutableCustomMessageSupport(true)
final class NodeDiscovery extends TcpDiscoverySpi {

    /** How long to wait for a node that is starting at the same moment. */
    private static final Duration RETRY_DELAY = Duration.ofMillis(100);

    private final InetAddress advertised;
    private final Function<InetSocketAddress, List<InetSocketAddress>> whomToJoin;
    private final Supplier<Half> half;

    /** The function is given this node's address once it listens, and is asked again until a join succeeds. */
    NodeDiscovery(
            InetAddress advertised,
            Function<InetSocketAddress, List<InetSocketAddress>> whomToJoin,
            Supplier<Half> half) {
        this.advertised = advertised;
        this.whomToJoin = whomToJoin;
        this.half = half;
        // Never read. Without a finder Ignite uses multicast, and only a shared one lets a node start alone.
        setIpFinder(new TcpDiscoveryVmIpFinder(true));
        setIpFinderCleanFrequency(Long.MAX_VALUE);
        setReconnectDelay(Math.toIntExact(RETRY_DELAY.toMillis()));
        // A node that reaches nobody carries on alone until the split heals, rather than stopping itself.
        setConnectionRecoveryTimeout(0);
    }

    @Override
    protected void initLocalNode(int port, boolean addExternalAddresses) {
        locNode = new TcpDiscoveryNode(
                cfgNodeId,
                List.of(advertised.getHostAddress()),
                List.of(),
                port,
                metricsProvider,
                locNodeVer,
                consistentId());
        locNodeAddrs = new LinkedHashSet<>(locNode.socketAddresses());
        locNode.setAttributes(locNodeAttrs);
        locNode.local(true);
        Objects.requireNonNull(lsnr).onLocalNodeInitialized(locNode);
    }

    @Override
    protected Collection<InetSocketAddress> resolvedAddresses() {
        return whomToJoin.apply(new InetSocketAddress(advertised, locNode.discoveryPort()));
    }

    @Override
    @SuppressWarnings("TypeParameterUnusedInFormals") // The signature is Ignite's.
    protected <T> T readMessage(TcpDiscoveryIoSession session, long timeout)
            throws IOException, IgniteCheckedException {
        T message = super.readMessage(session, timeout);
        if (!Scout.QUESTION.equals(message)) {
            return message;
        }
        try (Socket socket = session.socket()) {
            half.get().writeTo(socket.getOutputStream());
            // Ignite's sockets close with a reset, which could overtake the answer.
            socket.setSoTimeout(Math.toIntExact(timeout));
            socket.getInputStream().transferTo(OutputStream.nullOutputStream());
        }
        throw new EOFException("The scout has its answer");
    }
}
