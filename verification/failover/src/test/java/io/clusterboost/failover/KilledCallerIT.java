package io.clusterboost.failover;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import io.clusterboost.harness.Starter;
import io.clusterboost.test.Application;
import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.jdbc.core.JdbcTemplate;

class KilledCallerIT {

    static final int LIMIT = 20;

    private static final int ORDERS = 4000;

    private record Call(long pid, long order, String key) {}

    @AutoClose
    private final TestDatabase database = TestDatabase.postgres();

    @AutoClose("shutdownNow")
    private final ExecutorService handlers = Executors.newCachedThreadPool();

    private final Queue<Call> calls = new ConcurrentLinkedQueue<>();
    private final AtomicInteger inFlight = new AtomicInteger();
    private final AtomicInteger mostInFlight = new AtomicInteger();

    /** The service is slow until the kill, so that the second node is sure to take part. */
    private volatile long latencyMillis = 100;

    @ParameterizedTest
    @EnumSource
    void twoNodesShareTheLimitAndAKillRepeatsOnlyWhatWasUncommitted(Starter starter) throws IOException {
        database.execute(
                "create table orders (id bigint primary key)",
                "insert into orders select generate_series(1, " + ORDERS + ")",
                "create table scores (like orders)");
        JdbcTemplate jdbc = new JdbcTemplate(database.dataSource());
        HttpServer service = startService();
        Application application = starter.application(CallingApplication.class)
                .withDatabase(database)
                .withArguments(
                        "--spring.batch.jdbc.initialize-schema=always",
                        "--batch.slots=2",
                        "--service=http://127.0.0.1:" + service.getAddress().getPort());
        Set<Long> uncommitted;
        try (Nodes nodes = Nodes.of(application).keepingLogsIn(Path.of("target/runs/killed-caller-" + starter))) {
            Node worker = nodes.start("--spring.batch.job.enabled=false", "--spring.main.keep-alive=true");
            worker.awaitOutput("Started CallingApplication");
            Node manager = nodes.start("--spring.batch.job.name=score");
            Set<Long> committed = await().atMost(Duration.ofMinutes(1))
                    .until(
                            () -> Set.copyOf(jdbc.queryForList("select id from scores", Long.class)),
                            ids -> ordersCalledBy(worker).stream()
                                            .filter(ids::contains)
                                            .count()
                                    > 100);

            worker.kill();
            latencyMillis = 0;

            assertThat(manager.awaitExit()).isZero();

            uncommitted = ordersCalledBy(worker).stream()
                    .filter(order -> !committed.contains(order))
                    .collect(Collectors.toSet());
        } finally {
            service.stop(0);
        }

        assertThat(jdbc.queryForList("select id from scores order by id", Long.class))
                .isEqualTo(jdbc.queryForList("select id from orders order by id", Long.class));
        Map<String, List<Long>> byKey = calls.stream()
                .collect(Collectors.groupingBy(Call::key, Collectors.mapping(Call::order, Collectors.toList())));
        assertThat(byKey).hasSize(ORDERS);
        assertThat(byKey.values().stream().filter(orders -> orders.size() > 1))
                .isNotEmpty()
                .allSatisfy(orders -> assertThat(orders)
                        .containsExactly(orders.get(0), orders.get(0))
                        .isSubsetOf(uncommitted));
        assertThat(mostInFlight).hasValue(LIMIT);
    }

    private List<Long> ordersCalledBy(Node node) {
        return calls.stream()
                .filter(call -> call.pid() == node.pid())
                .map(Call::order)
                .toList();
    }

    private HttpServer startService() throws IOException {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(handlers);
        server.createContext("/", exchange -> {
            String[] path = exchange.getRequestURI().getPath().split("/", -1);
            calls.add(new Call(Long.parseLong(path[1]), Long.parseLong(path[2]), path[3]));
            mostInFlight.accumulateAndGet(inFlight.incrementAndGet(), Math::max);
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(latencyMillis));
            inFlight.decrementAndGet();
            try (exchange) {
                exchange.sendResponseHeaders(200, path[2].length());
                exchange.getResponseBody().write(path[2].getBytes(UTF_8));
            }
        });
        server.start();
        return server;
    }
}
