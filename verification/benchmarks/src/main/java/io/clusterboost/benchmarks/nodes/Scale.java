package io.clusterboost.benchmarks.nodes;

import io.clusterboost.benchmarks.Options;
import io.clusterboost.test.Application;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** How the speed of a job whose processor waits grows with the nodes, and what each node costs the others. */
public final class Scale {

    /** Rows that take one node's two workers about a second. */
    private static final int ROWS_PER_SECOND = (int) (2 * 1000 / OurNode.WAIT.toMillis());

    /** What has been used up so far. */
    private record Load(long transactions, Duration database, Duration manager) {}

    private Scale() {}

    public static void run(Options options) {
        try (Ledger ledger = new Ledger()) {
            // The quick compiler alone, since eight optimising ones would take the two cores for minutes.
            Application node = ledger.application(OurNode.class, Overheads.CLUSTERED)
                    .withJvmOptions("-Xmx512m")
                    .withArguments("--batch.slots=2");
            Supplier<Duration> job = ledger.checked(ledger.start(1, node).runWith("job=waiting"));
            System.out.println(
                    "nodes   rows/s (slowest - fastest)  of linear  transactions/s  database cores  manager cores");
            double ofOneNode = 0;
            for (int count : options.list("nodes", "1,2,4,8").stream()
                    .map(Integer::valueOf)
                    .toList()) {
                if (count > ledger.nodes.all().size()) {
                    ledger.start(count - ledger.nodes.all().size(), node);
                }
                ledger.fill(count * ROWS_PER_SECOND * 2);
                System.out.println("      (warmed up in " + job.get().toMillis() + " ms)");
                double rate = measure(ledger, job, count, ofOneNode, options);
                ofOneNode = ofOneNode == 0 ? rate / count : ofOneNode;
            }
        }
    }

    private static double measure(Ledger ledger, Supplier<Duration> job, int nodes, double ofOneNode, Options options) {
        int rows = nodes * ROWS_PER_SECOND * options.number("seconds", 10);
        ledger.fill(rows);
        Load before = load(ledger);
        List<Double> times = Stream.generate(job)
                .limit(options.number("rounds", 3))
                .map(time -> time.toNanos() / 1e9)
                .sorted()
                .toList();
        Load after = load(ledger);
        double seconds = times.stream().mapToDouble(Double::doubleValue).sum();
        double rate = rows / times.get(times.size() / 2);
        System.out.printf(
                Locale.ROOT,
                "%5d %8.0f (%7.0f - %7.0f) %9.0f%% %15.0f %15.3f %14.3f%n",
                nodes,
                rate,
                rows / times.get(times.size() - 1),
                rows / times.get(0),
                ofOneNode == 0 ? 100 : 100 * rate / nodes / ofOneNode,
                (after.transactions() - before.transactions()) / seconds,
                after.database().minus(before.database()).toMillis() / 1e3 / seconds,
                after.manager().minus(before.manager()).toMillis() / 1e3 / seconds);
        return rate;
    }

    private static Load load(Ledger ledger) {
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
