package io.clusterboost.failover;

import io.clusterboost.harness.Options;
import io.clusterboost.harness.Samples;
import io.clusterboost.harness.Starter;
import io.clusterboost.test.Node;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;

/** Times jobs whose rows only wait, from launch to end, against the time that they would take if no slot ever idled. */
final class SkewBenchmark {

    private static final int SLOTS = 2;
    private static final String SLOTS_ARGUMENT = "--batch.slots=" + SLOTS;
    private static final long ROWS = 100_000;
    private static final long HOT_ROWS = ROWS / 100;
    private static final long COST_MICROS = Duration.ofMinutes(2).toNanos() / 1000;

    private final Samples samples = new Samples();
    private final Rig rig;

    private SkewBenchmark(Rig rig) {
        this.rig = rig;
    }

    static void run(Options options) {
        Starter.chosen(options).forEach(starter -> run(starter, options.number("rounds", 3)));
    }

    private static void run(Starter starter, int runs) {
        Databases databases =
                new Databases(Product.POSTGRESQL, Product.POSTGRESQL.server().durable(), ROWS);
        try (Rig rig = new Rig("skew-" + starter, starter, databases, UnaryOperator.identity())) {
            SkewBenchmark benchmark = new SkewBenchmark(rig);
            Node manager = rig.nodes().start(SLOTS_ARGUMENT);

            for (int run = 0; run < runs; run++) {
                benchmark.lateJoiners(manager);
                benchmark.hotRange(manager);
                List<Node> others = rig.nodes().alive().subList(1, Rig.NODES);
                others.forEach(Node::terminate);
                others.forEach(Node::awaitExit);
            }
            benchmark.samples.print("times the ideal with " + starter);
        }
    }

    private void lateJoiners(Node manager) {
        rig.awaitOneCluster();
        Run run = rig.newRun("copy", ROWS, "micros=" + COST_MICROS / ROWS);
        Instant start = Instant.now();
        Request launch = run.startOn(manager);
        Await.pause(Duration.ofSeconds(3));
        double absentSeconds = rig.nodes().start(2, SLOTS_ARGUMENT).stream()
                .mapToDouble(
                        late -> Duration.between(start, Rig.awaitReady(late)).toMillis() / 1000.0)
                .sum();
        record("two of three nodes join late", run, launch, start, absentSeconds);
    }

    private void hotRange(Node manager) {
        long hotFrom = new Random().nextLong(1, ROWS - HOT_ROWS);
        Run run = rig.newRun(
                "copy",
                ROWS,
                "micros=" + COST_MICROS / 10 / (ROWS - HOT_ROWS),
                "hotMicros=" + COST_MICROS * 9 / 10 / HOT_ROWS,
                "hotFrom=" + hotFrom,
                "hotThrough=" + (hotFrom + HOT_ROWS - 1));
        Instant start = Instant.now();
        record("90% of the cost in 1% of the keys", run, run.startOn(manager), start, 0);
    }

    private void record(String name, Run run, Request launch, Instant start, double absentSeconds) {
        launch.reply();
        double idealSeconds = (COST_MICROS / 1e6 / SLOTS + absentSeconds) / Rig.NODES;
        samples.add(name, Samples.secondsSince(start) / idealSeconds);
        Comparison comparison = run.finish();
        System.out.printf("  ideal %.1f s; %s%n", idealSeconds, comparison);
        comparison.requireExact();
    }
}
