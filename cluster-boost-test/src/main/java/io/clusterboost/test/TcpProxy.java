package io.clusterboost.test;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Relays TCP connections to one server, and breaks them on request. Thread-safe. */
public final class TcpProxy implements AutoCloseable {

    private final ServerSocket listener;
    private final InetSocketAddress server;
    private final Set<Relay> relays = ConcurrentHashMap.newKeySet();
    private final AtomicReference<@Nullable Loss> loss = new AtomicReference<>();
    private final AtomicLong requests = new AtomicLong();
    private volatile Predicate<InetAddress> cutOff = caller -> false;

    private volatile Duration delay = Duration.ZERO;

    private record Loss(String text, CompletableFuture<Void> happened) {}

    TcpProxy(InetSocketAddress front, InetSocketAddress server) {
        this.server = server;
        try {
            listener = new ServerSocket(front.getPort(), 200, front.getAddress());
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot listen on " + front, e);
        }
        inBackground(this::accept);
    }

    /** A proxy on a free port of 127.0.0.1. */
    public static TcpProxy to(String host, int port) {
        return new TcpProxy(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), new InetSocketAddress(host, port));
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** How many requests callers have sent so far, where each arrives in one piece and waits for its reply. */
    public long requests() {
        return requests.get();
    }

    /**
     * Lets nothing through, not even a close, as a pulled cable would. A new connection is accepted, but never reaches
     * the server.
     */
    public void blackhole() {
        blackhole(caller -> true);
    }

    /** Ends a blackhole. What was sent meanwhile on an older connection arrives now, as TCP would see to. */
    public void repair() {
        blackhole(caller -> false);
    }

    void blackhole(Predicate<InetAddress> callers) {
        cutOff = callers;
        relays.forEach(Relay::wake);
    }

    /** On connections made from now on, holds every byte back for this long in each direction, and limits no rate. */
    public void delay(Duration oneWay) {
        delay = oneWay;
    }

    /** Closes every open connection. New ones work. */
    public void dropConnections() {
        relays.forEach(Relay::close);
    }

    /**
     * Lets the server carry out the next request that holds {@code text}, or whose reply does, and then closes that
     * connection in place of the reply. {@code "COMMIT\0"} loses the reply to a commit on PostgreSQL, and
     * {@code "COMMIT"} on MariaDB. The text is found only if it is unencrypted and arrives in one piece.
     *
     * @return completed when it has happened
     */
    public CompletableFuture<Void> loseReply(String text) {
        Loss next = new Loss(text, new CompletableFuture<>());
        loss.set(next);
        return next.happened();
    }

    /** If the bytes hold the awaited text, the loss is the caller's to carry out and to report. */
    @Nullable
    CompletableFuture<Void> claimLoss(byte[] bytes, int length) {
        Loss awaited = loss.get();
        return awaited != null
                        && new String(bytes, 0, length, ISO_8859_1).contains(awaited.text())
                        && loss.compareAndSet(awaited, null)
                ? awaited.happened()
                : null;
    }

    void countRequest() {
        requests.incrementAndGet();
    }

    boolean isCutOff(InetAddress caller) {
        return cutOff.test(caller);
    }

    private void accept() {
        try {
            while (true) {
                Socket caller = listener.accept();
                Relay relay = new Relay(this, caller, server, delay);
                relays.add(relay);
                inBackground(() -> {
                    relay.run();
                    relays.remove(relay);
                });
            }
        } catch (IOException closed) {
            dropConnections();
        }
    }

    static void inBackground(Runnable work) {
        Thread thread = new Thread(work, "tcp-proxy");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() {
        try {
            listener.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        dropConnections();
    }
}
