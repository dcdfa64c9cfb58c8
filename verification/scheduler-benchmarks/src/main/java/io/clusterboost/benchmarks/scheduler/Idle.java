package io.clusterboost.benchmarks.scheduler;

import io.clusterboost.harness.Options;
import io.clusterboost.harness.Table;
import io.clusterboost.scheduler.NamedTask;
import io.clusterboost.test.Application;
import io.clusterboost.test.Nodes;
import io.clusterboost.test.TcpProxy;
import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.support.CronTrigger;

/** The requests that a leader and a follower with 1,000 yearly tasks send to each store, counted on the wire. */
public final class Idle {

    private Idle() {}

    /** A node. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public static void main(String[] arguments) throws IOException {
        NodeParts parts = new NodeParts(arguments);
        for (TaskScheduler scheduler : List.of(parts.oursInDatabase(1), parts.oursInZooKeeper(arguments[3], 1))) {
            for (int number = 0; number < BurstNode.TASKS; number++) {
                scheduler.schedule(new NamedTask("task-" + number, () -> {}), new CronTrigger("@yearly"));
            }
        }
        parts.serve();
    }

    static void measure(Options options) throws IOException, InterruptedException {
        Duration window = Duration.ofSeconds(options.number("seconds", 40));
        Map<String, TcpProxy> proxies = new TreeMap<>();
        try (Stores stores = new Stores();
                Nodes nodes = Nodes.of(Application.of(Idle.class))) {
            for (String role : List.of("leader", "follower")) {
                TcpProxy postgres = TcpProxy.to(stores.postgres.address(), stores.postgres.port());
                TcpProxy zooKeeper = TcpProxy.to("127.0.0.1", stores.zooKeeperPort());
                proxies.putAll(Map.of("postgres, " + role, postgres, "zookeeper, " + role, zooKeeper));
                TestDatabase database = stores.database.through(postgres.port());
                nodes.start(database.url(), database.username(), database.password(), "" + zooKeeper.port())
                        .awaitOutput("^ready");
                new Leaders(nodes).ofBoth();
            }
            Thread.sleep(8000);
            Map<String, Long> before = new TreeMap<>();
            proxies.forEach((who, proxy) -> before.put(who, proxy.requests()));
            Thread.sleep(window.toMillis());
            Table table = new Table("", "requests a second");
            proxies.forEach((who, proxy) ->
                    table.row(who, (double) (proxy.requests() - before.getOrDefault(who, 0L)) / window.toSeconds()));
            table.print();
        } finally {
            proxies.values().forEach(TcpProxy::close);
        }
    }
}
