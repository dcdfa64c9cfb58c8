package io.clusterboost.benchmarks.nodes;

import io.clusterboost.harness.Contender;
import io.clusterboost.harness.Options;
import io.clusterboost.harness.Rounds;
import io.clusterboost.harness.Spread;
import io.clusterboost.harness.Starter;
import io.clusterboost.harness.Stopwatch;
import io.clusterboost.harness.Table;
import io.clusterboost.test.Application;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/**
 * How the speed of a job whose processor waits grows with the nodes, and what each node costs the others. Linear is the
 * first line's speed for each of its nodes.
 */
final class Scale {

    /** Rows that take one node's two workers about a second. */
    private static final int ROWS_PER_SECOND = (int) (2 * 1000 / OurNode.WAIT.toMillis());

    /** What has been used up so far. */
    private record Load(long transactions, Duration database, Duration manager) {}

    private final Table table = new Table(
            "", "nodes", "rows/s (slowest-fastest)", "of linear", "transactions/s", "database cores", "manager cores");
    private final Starter starter;
    private final Ledger ledger;
    private final Options options;
    private double ofOneNode;

    private Scale(Starter starter, Ledger ledger, Options options) {
        this.starter = starter;
        this.ledger = ledger;
        this.options = options;
    }

    static void run(Options options) {
        for (Starter starter : Starter.chosen(options)) {
            try (Ledger ledger = new Ledger("scale-" + starter)) {
                new Scale(starter, ledger, options.withDefaults("warmups=0", "rounds=3")).grow();
            }
        }
    }

    private void grow() {
        Contender manager = ledger.start(1, node(1));
        for (String size : options.list("nodes", "1,2,4,8")) {
            int nodes = Integer.parseInt(size);
            if (nodes > ledger.nodes.all().size()) {
                ledger.start(nodes - ledger.nodes.all().size(), node(nodes));
            }
            ledger.fill(nodes * ROWS_PER_SECOND * 2);
            Duration warmUp = ledger.checked(manager.runWith("job=waiting")).get();
            System.out.printf("  %s, %d nodes: warmed up in %d ms%n", starter, nodes, warmUp.toMillis());
            int rows = nodes * ROWS_PER_SECOND * options.number("seconds", 10);
            ledger.fill(rows);
            measure("a partition for each worker", manager, "job=waiting", rows);
            if (nodes > 1) {
                measure("one partition that splits", manager, "job=splitting", rows);
            }
        }
        table.print();
    }

    /** With the quick compiler alone, since eight optimising ones would take two cores for minutes. */
    private Application node(int clusterSize) {
        return ledger.member(starter, clusterSize).withJvmOptions("-Xmx512m").withArguments("--batch.slots=2");
    }

    private void measure(String plan, Contender manager, String job, int rows) {
        int nodes = ledger.nodes.all().size();
        Load before = load();
        List<Double> times = Rounds.of(options).run(ledger.checked(manager.runWith(job))).stream()
                .map(Stopwatch::seconds)
                .toList();
        Load after = load();
        double seconds = times.stream().mapToDouble(Double::doubleValue).sum();
        Spread rates = Spread.of(times.stream().map(time -> rows / time).toList());
        if (ofOneNode == 0) {
            ofOneNode = rates.median() / nodes;
        }
        table.row(
                starter + ", " + plan,
                nodes,
                rates,
                String.format(Locale.ROOT, "%.1f%%", 100 * rates.median() / nodes / ofOneNode),
                Math.round((after.transactions() - before.transactions()) / seconds),
                Stopwatch.seconds(after.database().minus(before.database())) / seconds,
                Stopwatch.seconds(after.manager().minus(before.manager())) / seconds);
    }

    private Load load() {
        List<Long> sessions = ledger.jdbc.query("select pid from pg_stat_activity", (row, number) -> row.getLong(1));
        List<Long> transactions = ledger.jdbc.query(
                "select sum(xact_commit + xact_rollback) from pg_stat_database", (row, number) -> row.getLong(1));
        return new Load(
                transactions.get(0),
                sessions.stream().map(Scale::processorTime).reduce(Duration.ZERO, Duration::plus),
                processorTime(ledger.nodes.all().get(0).pid()));
    }

    private static Duration processorTime(long pid) {
        return ProcessHandle.of(pid)
                .flatMap(process -> process.info().totalCpuDuration())
                .orElse(Duration.ZERO);
    }
}
