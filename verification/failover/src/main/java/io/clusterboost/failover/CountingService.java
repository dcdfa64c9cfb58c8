package io.clusterboost.failover;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** The other side of a job that calls or sends: an HTTP server that counts its requests by their keys. Thread-safe. */
final class CountingService implements AutoCloseable {

    /**
     * What one stage of one run has asked.
     *
     * @param rows how many different rows
     * @param keys how many different keys
     * @param pairs how many different pairs of the two, which is no more if each row keeps a key of its own
     * @param repeats the requests after a key's first, without those that the retry policy has asked for
     */
    record Count(long rows, long keys, long pairs, long repeats) {

        boolean hasOneKeyForEachOf(long expected) {
            return rows == expected && keys == expected && pairs == expected;
        }
    }

    record Asked(long row, String key) {}

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;
    /** By table and stage. */
    private final Map<String, Map<Asked, Integer>> requests = new ConcurrentHashMap<>();

    private final AtomicInteger inFlight = new AtomicInteger();
    private final AtomicInteger mostInFlight = new AtomicInteger();
    private volatile Duration latency = Duration.ZERO;
    private final AtomicInteger held = new AtomicInteger();
    private volatile CompletableFuture<Boolean> sendsAnswered = CompletableFuture.completedFuture(true);

    CountingService(String address) {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getByName(address), 0), 256);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::answer);
        server.setExecutor(threads);
        server.start();
    }

    /** The job parameter that leads here. */
    String parameter() {
        InetSocketAddress address = server.getAddress();
        return "service=http://" + address.getAddress().getHostAddress() + ":" + address.getPort();
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String[] path = exchange.getRequestURI().getPath().split("/", -1);
            requestsOf(path[1], path[2])
                    .merge(
                            new Asked(Long.parseLong(path[3]), path[4]),
                            Boolean.parseBoolean(path[5]) ? 0 : 1,
                            Integer::sum);
            mostInFlight.accumulateAndGet(inFlight.incrementAndGet(), Math::max);
            LockSupport.parkNanos(latency.toNanos());
            CompletableFuture<Boolean> gate = sendsAnswered;
            if (path[2].equals("send") && !gate.isDone()) {
                held.incrementAndGet();
                gate.join();
            }
            inFlight.decrementAndGet();
            exchange.sendResponseHeaders(204, -1);
        }
    }

    void answerAfter(Duration time) {
        latency = time;
    }

    int mostInFlight() {
        return mostInFlight.get();
    }

    Set<Asked> asked(String table, String stage) {
        return Set.copyOf(requestsOf(table, stage).keySet());
    }

    /** Takes sends in, but leaves them unanswered until {@link #release}. */
    void holdSends() {
        sendsAnswered = new CompletableFuture<>();
    }

    int held() {
        return held.get();
    }

    void release() {
        sendsAnswered.complete(true);
    }

    Count count(String table, String stage) {
        Map<Asked, Integer> times = requestsOf(table, stage);
        return new Count(
                times.keySet().stream().mapToLong(Asked::row).distinct().count(),
                times.keySet().stream().map(Asked::key).distinct().count(),
                times.size(),
                times.values().stream().mapToLong(each -> Math.max(0, each - 1)).sum());
    }

    List<Long> repeatedRows(String table, String stage) {
        return requestsOf(table, stage).entrySet().stream()
                .filter(times -> times.getValue() > 1)
                .map(times -> times.getKey().row())
                .toList();
    }

    private Map<Asked, Integer> requestsOf(String table, String stage) {
        return requests.computeIfAbsent(table + " " + stage, first -> new ConcurrentHashMap<>());
    }

    @Override
    public void close() {
        release();
        server.stop(0);
        threads.shutdown();
    }
}
