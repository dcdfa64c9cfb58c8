package io.clusterboost.benchmarks.nodes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.clusterboost.test.Application;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * An HTTP server on loopback that sends a row's name back. It takes 40 to 60 ms, and a second for one row in a hundred.
 * A row always takes the same time, so every contender meets the same delays.
 */
final class SlowService implements AutoCloseable {

    private static final int MOST_CONNECTIONS = 4096;

    final AtomicLong calls = new AtomicLong();
    final AtomicInteger mostInFlight = new AtomicInteger();

    private final AtomicInteger inFlight = new AtomicInteger();
    private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
    private final HttpServer server;

    private volatile long stuckId = -1;
    private volatile long stuckMillis;

    SlowService() {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        System.setProperty("sun.net.httpserver.maxIdleConnections", String.valueOf(MOST_CONNECTIONS));
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), MOST_CONNECTIONS);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        server.createContext("/", this::receive);
        server.start();
    }

    /** What a node needs to call this service with {@link #ask}. */
    Application known(Application node) {
        return node.withJvmOptions(
                "-Dservice.port=" + server.getAddress().getPort(), "-Dhttp.maxConnections=" + MOST_CONNECTIONS);
    }

    /** With the JDK's lightest client, so that the client is not what is measured. */
    static Row ask(Row row) throws IOException {
        URI address = URI.create(
                "http://127.0.0.1:" + Integer.getInteger("service.port") + "/" + row.id() + "/" + row.name());
        try (InputStream answer = address.toURL().openStream()) {
            return new Row(row.id(), new String(answer.readAllBytes(), UTF_8));
        }
    }

    void hangOn(long id, Duration time) {
        stuckMillis = time.toMillis();
        stuckId = id;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The client sees a failure.
    private void receive(HttpExchange exchange) {
        calls.incrementAndGet();
        mostInFlight.accumulateAndGet(inFlight.incrementAndGet(), Math::max);
        String[] path = exchange.getRequestURI().getPath().split("/", -1);
        long id = Long.parseLong(path[1]);
        SplittableRandom random = new SplittableRandom(id);
        long millis = id == stuckId ? stuckMillis : random.nextInt(100) == 0 ? 1000 : random.nextInt(40, 61);
        clock.schedule(() -> answer(exchange, path[2].getBytes(UTF_8)), millis, TimeUnit.MILLISECONDS);
    }

    private void answer(HttpExchange exchange, byte[] body) {
        inFlight.decrementAndGet();
        try (exchange) {
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void close() {
        server.stop(0);
        clock.shutdownNow();
    }
}
