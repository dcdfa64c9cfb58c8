package io.clusterboost.benchmarks.nodes;

import io.clusterboost.harness.Contender;
import io.clusterboost.harness.Options;
import io.clusterboost.harness.Race;
import io.clusterboost.harness.Rounds;
import io.clusterboost.harness.Spread;
import io.clusterboost.harness.Starter;
import io.clusterboost.harness.Stopwatch;
import io.clusterboost.harness.Table;
import io.clusterboost.test.Application;
import io.clusterboost.test.Node;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.activemq.broker.BrokerService;

/** Jobs with so little to do that their time is all overhead. */
public final class Overheads {

    static final int PARTITIONS = 1000;
    private static final String[] CLUSTERED = {
        "--cluster.enabled=true", "--cluster.lease=30s", "--cluster.failure-timeout=30s"
    };

    private static final int SMALL_ROWS = 100;
    private static final String SMALL_STOCK = "partitions=2 rows=" + SMALL_ROWS;

    private Overheads() {}

    public static void ofSmallJob(Options options) {
        try (Ledger ledger = new Ledger("small-job")) {
            ledger.fill(SMALL_ROWS);
            Application ours = ledger.application(OurNode.class).withJvmDefaults();
            Contender alone = ledger.start(1, ours);
            Contender stock = ledger.start(
                    1, ledger.application(StockNode.class, StockNode.ALONE).withJvmDefaults());
            Contender three =
                    ledger.start(3, ours.withArguments(CLUSTERED).withArguments("--cluster.expected-nodes=3"));
            new Race("A small job", SMALL_ROWS)
                    .enter("Cluster Boost, one node", ledger.checked(alone.runWith("job=copy")))
                    .enter("Cluster Boost, three nodes", ledger.checked(three.runWith("job=copy")))
                    .enter("Stock, two partitions on threads", ledger.checked(stock.runWith(SMALL_STOCK)))
                    .enter("The database alone", ledger.databaseAlone())
                    .run(options.withDefaults("warmups=60", "rounds=41"));
        }
    }

    public static void ofPartitions(Options options) throws Exception {
        BrokerService broker = Broker.startServer();
        try (Ledger ledger = new Ledger("partitions")) {
            ledger.fill(PARTITIONS);
            String url = "tcp://127.0.0.1:"
                    + broker.getTransportConnectors().get(0).getConnectUri().getPort();
            Contender ours = ledger.start(
                    3,
                    ledger.application(OurNode.class, CLUSTERED)
                            .withJvmDefaults()
                            .withArguments("--cluster.expected-nodes=3"));
            Contender stock = ledger.start(
                    3,
                    ledger.application(StockNode.class, StockNode.ALONE)
                            .withJvmDefaults()
                            .withArguments("--broker=" + url));
            String tuning =
                    "partitions=%d rows=%d poll=%d".formatted(PARTITIONS, PARTITIONS, options.number("poll", 1000));
            new Race("One-row partitions on three nodes", PARTITIONS)
                    .enter("Cluster Boost", ledger.checked(ours.runWith("job=partitioned")))
                    .enter("Stock, remote partitioning over ActiveMQ", ledger.checked(stock.runWith(tuning)))
                    .enter("The database alone", ledger.databaseAlone())
                    .run(options.withDefaults("warmups=1", "rounds=3"));
        } finally {
            broker.stop();
        }
    }

    /**
     * From the start of the process to the end of its first job. Stock has none of our jars, and ours are a cluster of
     * one with the starter and nothing else of ours.
     */
    public static void ofStartingUp(Options options) {
        try (Ledger ledger = new Ledger("start-up")) {
            ledger.fill(SMALL_ROWS);
            Application stock = ledger.application(
                    StockNode.class,
                    Starter.JDBC.classPath().and(Starter.without("batch-", "cluster-boost-jdbc", "fastcsv")),
                    StockNode.ALONE);
            Map<String, List<Double>> untilReady = new LinkedHashMap<>();
            Race race = new Race("A new process and a small job", SMALL_ROWS)
                    .enter(
                            "stock",
                            cold(
                                    ledger,
                                    stock,
                                    SMALL_STOCK,
                                    untilReady.computeIfAbsent("stock", name -> new ArrayList<>())));
            for (Starter starter : Starter.chosen(options)) {
                Application ours = ledger.application(
                        OurNode.class,
                        starter.classPath().and(Starter.without("batch-metrics-starter", "cluster-boost-ignite-audit")),
                        "--cluster.enabled=true",
                        StockNode.NO_OBSERVATIONS);
                race.enter(
                        starter.toString(),
                        cold(
                                ledger,
                                ours,
                                "job=copy",
                                untilReady.computeIfAbsent(starter.toString(), name -> new ArrayList<>())));
            }
            Options plan = options.withDefaults("warmups=1");
            race.run(plan);
            Table table = new Table("", "ms until ready, before the job");
            untilReady.forEach((name, millis) ->
                    table.row(name, Spread.of(millis.subList(Rounds.of(plan).warmUps(), millis.size()))));
            table.print();
        }
    }

    private static Supplier<Duration> cold(
            Ledger ledger, Application application, String job, List<Double> millisUntilReady) {
        return ledger.checked(() -> {
            long started = System.nanoTime();
            Node node = ledger.nodes.start(application.withJvmDefaults());
            Contender ready = new Contender(node);
            Duration starting = Duration.ofNanos(System.nanoTime() - started);
            millisUntilReady.add(1000 * Stopwatch.seconds(starting));
            Duration time = starting.plus(ready.runWith(job).get());
            node.terminate();
            node.awaitExit();
            return time;
        });
    }
}
