package io.clusterboost.benchmarks.scheduler;

import io.clusterboost.scheduler.NamedTask;
import io.clusterboost.test.Application;
import io.clusterboost.test.Nodes;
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

    private static final Duration WINDOW = Duration.ofSeconds(40);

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

    static void measure(Stores stores) throws IOException, InterruptedException {
        Map<String, CountingRelay> relays = new TreeMap<>();
        try (Nodes nodes = Nodes.of(Application.of(Idle.class))) {
            for (String role : List.of("leader", "follower")) {
                CountingRelay postgres = new CountingRelay(stores.postgres.port());
                CountingRelay zooKeeper = new CountingRelay(stores.zooKeeperPort());
                relays.putAll(Map.of("postgres, " + role, postgres, "zookeeper, " + role, zooKeeper));
                TestDatabase database = stores.database.through(postgres.port());
                nodes.start(database.url(), database.username(), database.password(), "" + zooKeeper.port())
                        .awaitOutput("^ready");
                new Leaders(nodes).ofBoth();
            }
            Thread.sleep(8000);
            relays.values().forEach(CountingRelay::takeCount);
            Thread.sleep(WINDOW.toMillis());
            relays.forEach((who, relay) -> System.out.printf(
                    "%s: %.2f requests a second%n", who, (double) relay.takeCount() / WINDOW.toSeconds()));
        }
    }
}
