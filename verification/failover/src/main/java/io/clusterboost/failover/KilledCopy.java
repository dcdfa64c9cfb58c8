package io.clusterboost.failover;

import io.clusterboost.harness.Options;
import io.clusterboost.harness.Samples;
import io.clusterboost.harness.Starter;
import io.clusterboost.test.Node;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.springframework.util.Assert;

/** Three nodes copy a table at full speed into one with no key, and a worker is killed at a random moment. */
final class KilledCopy {

    private KilledCopy() {}

    static void run(Options options) {
        for (Starter starter : Starter.chosen(options)) {
            run(starter, options.number("rounds", 10), options.number("rows", 5_000_000));
        }
    }

    private static void run(Starter starter, int runs, long rows) {
        Random random = new Random();
        int exact = 0;
        Databases databases =
                new Databases(Product.POSTGRESQL, Product.POSTGRESQL.server().durable(), rows);
        try (Rig rig = new Rig("copy-" + starter, starter, databases, UnaryOperator.identity())) {
            for (int number = 1; number <= runs; number++) {
                List<Node> nodes = rig.fill();
                Node victim = nodes.get(random.nextInt(1, Rig.NODES));
                long killAfter = random.nextLong(rows * 4 / 5);
                Run run = rig.newRun("bulk", rows);
                Instant start = Instant.now();
                Request launch = run.startOn(nodes.get(0));
                Progress atKill = Await.that(victim + " to hold a partition after " + killAfter + " rows")
                        .until(run::progress, now -> now.rows() >= killAfter && now.anyHeldBy(victim.name()));
                victim.kill();
                String outcome = launch.reply();
                double seconds = Samples.secondsSince(start);
                Comparison comparison = run.compare();
                System.out.printf(
                        "run %d: %s killed after %,d rows; %s in %.1f s; %s%n",
                        number, victim, atKill.rows(), outcome, seconds, comparison);
                exact += outcome.equals("COMPLETED") && comparison.isExact() ? 1 : 0;
                databases.target().execute("drop table " + run.table());
            }
        }
        System.out.println(exact + " of " + runs + " runs exact with " + starter);
        Assert.state(exact == runs, "Not every run was exact");
    }
}
