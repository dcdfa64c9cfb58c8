package io.clusterboost.test;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One connection through a {@link TcpProxy}. */
final class Relay {

    static final int BUFFER_BYTES = 64 * 1024;

    private final TcpProxy proxy;
    private final Socket caller;
    private final Socket server = new Socket();
    private final InetSocketAddress serverAddress;
    private final Duration delay;
    private final CompletableFuture<Void> replies = new CompletableFuture<>();
    private volatile @Nullable CompletableFuture<Void> lostReply;

    Relay(TcpProxy proxy, Socket caller, InetSocketAddress serverAddress, Duration delay) {
        this.proxy = proxy;
        this.caller = caller;
        this.serverAddress = serverAddress;
        this.delay = delay;
    }

    /** Returns when both directions have ended. */
    void run() {
        if (!proxy.isCutOff(caller.getInetAddress()) && connect()) {
            TcpProxy.inBackground(() -> {
                copy(server, caller);
                replies.complete(null);
            });
            copy(caller, server);
            replies.join();
        }
        awaitRepair();
        close();
    }

    private boolean connect() {
        try {
            if (serverAddress.getAddress().isLoopbackAddress()) {
                // So that the server sees who is calling.
                server.bind(new InetSocketAddress(caller.getInetAddress(), 0));
            }
            server.setTcpNoDelay(true);
            caller.setTcpNoDelay(true);
            server.connect(serverAddress);
            return true;
        } catch (IOException refused) {
            return false;
        }
    }

    private void copy(Socket from, Socket to) {
        byte[] bytes = new byte[BUFFER_BYTES];
        DelayLine delayed = delay.isZero() ? null : new DelayLine(from, delay);
        try {
            for (int length;
                    (length = delayed == null ? from.getInputStream().read(bytes) : delayed.read(bytes)) >= 0; ) {
                awaitRepair();
                CompletableFuture<Void> lost = lostReply;
                if (lost == null && (lost = proxy.claimLoss(bytes, length)) != null) {
                    lostReply = lost;
                }
                if (lost != null && to.equals(caller)) {
                    close();
                    lost.complete(null);
                    return;
                }
                if (to.equals(server)) {
                    proxy.countRequest();
                }
                to.getOutputStream().write(bytes, 0, length);
            }
            awaitRepair();
            to.shutdownOutput();
        } catch (IOException broken) {
            awaitRepair();
            close();
        }
    }

    private synchronized void awaitRepair() {
        try {
            while (proxy.isCutOff(caller.getInetAddress()) && !caller.isClosed()) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            close();
        }
    }

    synchronized void wake() {
        notifyAll();
    }

    void close() {
        try (server) {
            caller.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            wake();
        }
    }
}
