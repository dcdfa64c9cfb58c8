package io.clusterboost.ignite.internal.forming;

import io.clusterboost.ignite.internal.members.PauseWatch;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.ignite.IgniteCheckedException;
import org.apache.ignite.internal.IgniteEx;
import org.apache.ignite.internal.util.IgniteUtils;
import org.apache.ignite.spi.IgniteSpiMultipleInstancesSupport;
import org.apache.ignite.spi.IgniteSpiOperationTimeoutException;
import org.apache.ignite.spi.IgniteSpiOperationTimeoutHelper;
import org.apache.ignite.spi.discovery.DiscoverySpiHistorySupport;
import org.apache.ignite.spi.discovery.DiscoverySpiMutableCustomMessageSupport;
import org.apache.ignite.spi.discovery.DiscoverySpiOrderSupport;
import org.apache.ignite.spi.discovery.tcp.TcpDiscoveryIoSession;
import org.apache.ignite.spi.discovery.tcp.TcpDiscoverySpi;
import org.apache.ignite.spi.discovery.tcp.internal.TcpDiscoveryNode;
import org.apache.ignite.spi.discovery.tcp.ipfinder.vm.TcpDiscoveryVmIpFinder;
import org.apache.ignite.spi.discovery.tcp.messages.TcpDiscoveryAbstractMessage;
import org.jspecify.annotations.Nullable;

/** Ignite's discovery, made to advertise one address, to join only where it is sent, and to answer a {@link PeerFinder}. */
@IgniteSpiMultipleInstancesSupport(true)
@DiscoverySpiOrderSupport(true)
@DiscoverySpiHistorySupport(true)
@DiscoverySpiMutableCustomMessageSupport(true)
final class NodeDiscovery extends TcpDiscoverySpi {

    /** How long to wait for a node that is starting at the same moment. */
    private static final Duration RETRY_DELAY = Duration.ofMillis(100);

    private final InetAddress advertised;
    private final Function<InetSocketAddress, List<InetSocketAddress>> whomToJoin;
    private final Supplier<ClusterHalf> half;
    private final PauseWatch pauses;

    /** The function is given this node's address once it listens, and is asked again until a join succeeds. */
    NodeDiscovery(
            InetAddress advertised,
            Function<InetSocketAddress, List<InetSocketAddress>> whomToJoin,
            Supplier<ClusterHalf> half,
            PauseWatch pauses) {
        this.advertised = advertised;
        this.whomToJoin = whomToJoin;
        this.half = half;
        this.pauses = pauses;
        // Never read. Without a finder Ignite uses multicast, and only a shared one lets a node start alone.
        setIpFinder(new TcpDiscoveryVmIpFinder(true));
        setIpFinderCleanFrequency(Long.MAX_VALUE);
        setReconnectDelay(Math.toIntExact(RETRY_DELAY.toMillis()));
        // A node that reaches nobody carries on alone until the split heals, rather than stopping itself.
        setConnectionRecoveryTimeout(0);
    }

    /** A node may have to coordinate the others before its own start has ended. */
    @Override
    public void spiStart(@Nullable String instanceName) {
        SeparateJoins.enforceIn(((IgniteEx) ignite()).context());
        super.spiStart(instanceName);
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

    /**
     * Ignite counts a peer's silence from the last message that it sent, so a node that wakes would fail its peers without
     * trying them. For that moment only each single step is {@linkplain #limited limited}.
     */
    @Override
    public long failureDetectionTimeout() {
        return pauses.hasJustWoken() && pauses.isInDoubt() ? Integer.MAX_VALUE : super.failureDetectionTimeout();
    }

    @Override
    protected Socket openSocket(Socket socket, InetSocketAddress address, IgniteSpiOperationTimeoutHelper timeouts)
            throws IOException, IgniteSpiOperationTimeoutException {
        long left = timeouts.nextTimeoutChunk(getSocketTimeout());
        return super.openSocket(
                socket, address, limited(left) == left ? timeouts : new IgniteSpiOperationTimeoutHelper(limited(left)));
    }

    @Override
    protected void writeMessage(TcpDiscoveryIoSession session, TcpDiscoveryAbstractMessage message, long timeout)
            throws IOException, IgniteCheckedException {
        super.writeMessage(session, message, forWriting(timeout));
    }

    @Override
    protected void writeToSocket(Socket socket, TcpDiscoveryAbstractMessage message, byte[] data, long timeout)
            throws IOException {
        super.writeToSocket(socket, message, data, forWriting(timeout));
    }

    @Override
    protected void writeToSocket(TcpDiscoveryAbstractMessage message, Socket socket, int receipt, long timeout)
            throws IOException {
        super.writeToSocket(message, socket, receipt, forWriting(timeout));
    }

    @Override
    protected int readReceipt(Socket socket, long timeout) throws IOException {
        try {
            return super.readReceipt(socket, limited(timeout));
        } catch (SocketTimeoutException late) {
            if (!pauses.hasJustWoken()) {
                throw late;
            }
            // The time ran out while this node stood still.
            return super.readReceipt(socket, super.failureDetectionTimeout());
        }
    }

    /** Ignite times a write by a clock that a thread advances, and that still shows the old time just after a pause. */
    private long forWriting(long timeout) {
        return limited(timeout) + Math.max(0, System.currentTimeMillis() - IgniteUtils.currentTimeMillis());
    }

    private long limited(long timeout) {
        return timeout > Integer.MAX_VALUE / 2 ? super.failureDetectionTimeout() : timeout;
    }

    @Override
    @SuppressWarnings("TypeParameterUnusedInFormals") // The signature is Ignite's.
    protected <T> T readMessage(TcpDiscoveryIoSession session, long timeout)
            throws IOException, IgniteCheckedException {
        T message = super.readMessage(session, limited(timeout));
        if (!PeerFinder.QUESTION.equals(message)) {
            return message;
        }
        try (Socket socket = session.socket()) {
            half.get().writeTo(socket.getOutputStream());
            // Ignite's sockets close with a reset, which could overtake the answer.
            socket.setSoTimeout(Math.toIntExact(limited(timeout)));
            socket.getInputStream().transferTo(OutputStream.nullOutputStream());
        }
        throw new EOFException("The peer has its answer");
    }
}
