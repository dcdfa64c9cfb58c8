package io.clusterboost.ignite.internal.forming;

import io.clusterboost.ignite.internal.members.PauseWatch;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.apache.ignite.IgniteException;
import org.apache.ignite.lang.IgniteInClosure;
import org.apache.ignite.plugin.extensions.communication.Message;
import org.apache.ignite.spi.IgniteSpiException;
import org.apache.ignite.spi.IgniteSpiOperationTimeoutException;
import org.apache.ignite.spi.communication.tcp.TcpCommunicationSpi;
import org.apache.ignite.spi.communication.tcp.internal.GridNioServerWrapper;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.core.NestedExceptionUtils;

/** Ignite's communication, made to advertise one address, to dial from the bound one, and to lose nothing silently. */
public abstract class Communication extends TcpCommunicationSpi {

    private final NodeAddress address;
    private final PauseWatch pauses;
    private volatile boolean muted;

    protected Communication(NodeAddress address, PauseWatch pauses) {
        this.address = address;
        this.pauses = pauses;
        // A sender keeps each message in its heap until it is acknowledged, by default 32 of them, however large.
        setAckSendThreshold(2);
        setUnacknowledgedMessagesBufferSize(DFLT_ACK_SND_THRESHOLD * 128);
    }

    /** From now on this node acknowledges no write, so a copy of its entries misses none. It must leave soon after. */
    void mute() {
        muted = true;
    }

    @Override
    public Map<String, Object> getNodeAttributes() {
        Map<String, Object> attributes = new HashMap<>(super.getNodeAttributes());
        attributes.put(
                createSpiAttributeName(ATTR_ADDRS),
                new ArrayList<>(List.of(address.advertised().getHostAddress())));
        attributes.put(createSpiAttributeName(ATTR_HOST_NAMES), new ArrayList<>());
        return attributes;
    }

    /** The only hook between the making of Ignite's sockets and threads and their start. It has no settings for these. */
    @Override
    @SuppressWarnings("deprecation") // Ignite marks the class as internal this way.
    protected void startStopwatch() {
        super.startStopwatch();
        var sockets = (GridNioServerWrapper) field(this, "nioSrvWrapper");
        sockets.socketChannelFactory(() -> SocketChannel.open().bind(new InetSocketAddress(address.bound(), 0)));
        Stream.of((Thread[]) field(sockets.nio(), "clientThreads")).forEach(thread -> thread.setDaemon(true));
        // Started from here, this timer's thread is a daemon too. Later it could be the application's child.
        ((Executor) field(sockets, "handshakeTimeoutExecutorService")).execute(() -> {});
    }

    /** Whoever waits for a lost message waits until its sender or receiver leaves, so one of them must. */
    @Override
    public void sendMessage(
            org.apache.ignite.cluster.ClusterNode node,
            Message message,
            IgniteInClosure<IgniteException> acknowledged) {
        if (muted) {
            return;
        }
        try {
            sendDespitePause(node, message, acknowledged);
        } catch (IgniteSpiException failure) {
            if (NestedExceptionUtils.getMostSpecificCause(failure) instanceof IOException
                    || failure.hasCause(IgniteSpiOperationTimeoutException.class)) {
                if (!Thread.currentThread().isInterrupted() && !isNodeStopping()) {
                    getSpiContext().failNode(node.id(), "Its communication port cannot be reached");
                }
            }
            throw failure;
        }
    }

    /** A connection that timed out while this node stood still says nothing about the other node. */
    private void sendDespitePause(
            org.apache.ignite.cluster.ClusterNode node,
            Message message,
            IgniteInClosure<IgniteException> acknowledged) {
        try {
            super.sendMessage(node, message, acknowledged);
        } catch (IgniteSpiException failure) {
            if (!pauses.hasJustWoken()) {
                throw failure;
            }
            super.sendMessage(node, message, acknowledged);
        }
    }

    private static Object field(Object owner, String name) {
        return Objects.requireNonNull(new DirectFieldAccessor(owner).getPropertyValue(name));
    }
}
