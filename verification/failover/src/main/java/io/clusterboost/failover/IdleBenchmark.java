package io.clusterboost.failover;

import io.clusterboost.harness.Options;
import io.clusterboost.harness.Rounds;
import io.clusterboost.harness.Samples;
import io.clusterboost.harness.Starter;
import io.clusterboost.test.Node;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;

/** What three nodes with no job ask of the database, and how soon they are all at work on a new one. */
final class IdleBenchmark {

    /** Enough for a partition in each slot. */
    private static final long ROWS = 20_000;

    /** A node asks for work more often for three seconds after a job. */
    private static final Duration UNTIL_IDLE = Duration.ofSeconds(4);

    private final Random random = new Random();
    private final Rig rig;
    private final List<Node> nodes;

    private IdleBenchmark(Rig rig) {
        this.rig = rig;
        this.nodes = rig.fill();
    }

    static void run(Options options) {
        Samples joins = new Samples();
        Samples statements = new Samples();
        for (Starter starter : Starter.chosen(options)) {
            Databases databases = new Databases(
                    Product.POSTGRESQL,
                    Product.POSTGRESQL.server().durable().setting("shared_preload_libraries", "pg_stat_statements"),
                    ROWS);
            databases.target().execute("create extension pg_stat_statements");
            try (Rig rig = new Rig("idle-" + starter, starter, databases, UnaryOperator.identity())) {
                IdleBenchmark benchmark = new IdleBenchmark(rig);
                Rounds.of(options.withDefaults("warmups=1", "rounds=20"))
                        .run(benchmark::secondsToJoin)
                        .forEach(seconds -> joins.add(starter.toString(), seconds));
                statements.add(
                        starter.toString(),
                        benchmark.statementsPerSecond(Duration.ofSeconds(options.number("seconds", 60))));
            }
        }
        joins.print("seconds from a launch until every node holds a partition");
        statements.print("statements a second from each idle node");
    }

    private double secondsToJoin() {
        Run run = rig.newRun("copy", ROWS, "micros=4000");
        // The random part lets the launch fall anywhere between two of a node's looks for work.
        Await.pause(UNTIL_IDLE.plusMillis(random.nextInt(600)));
        Instant start = Instant.now();
        run.startOn(nodes.get(0));
        Await.that("a partition on every node")
                .until(run::progress, now -> nodes.stream().allMatch(node -> now.anyHeldBy(node.name())));
        double seconds = Samples.secondsSince(start);
        run.finish().requireExact();
        return seconds;
    }

    private double statementsPerSecond(Duration window) {
        Await.pause(UNTIL_IDLE);
        long before = statements();
        Instant start = Instant.now();
        Await.pause(window);
        return (statements() - before) / Samples.secondsSince(start) / nodes.size();
    }

    /** As the server counts them, in all its databases and with each {@code begin} and {@code commit}. */
    private long statements() {
        return rig.databases()
                .inTarget()
                .sql("select sum(calls) from pg_stat_statements where query not like '%pg_stat_statements%'")
                .query(Long.class)
                .single();
    }
}
