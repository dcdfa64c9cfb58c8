package io.clusterboost.benchmarks.nodes;

import static java.util.Objects.requireNonNull;

import io.clusterboost.harness.Contender;
import io.clusterboost.harness.Options;
import io.clusterboost.harness.Race;
import io.clusterboost.harness.Spread;
import io.clusterboost.harness.Starter;
import io.clusterboost.harness.Table;
import io.clusterboost.test.Application;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.springframework.util.Assert;

/** Steps that ask the {@link SlowService} about each row. */
final class Calling {

    /** One call in flight gets through about this many rows a second. */
    private static final int ROWS_PER_CALL = 17;

    private Calling() {}

    /** At each limit: a bare client, our step, and stock with one chunk and with chunks that risk as much as ours. */
    static void besideStock(Options options) {
        for (String each : options.list("limits", "64,1000")) {
            int limit = Integer.parseInt(each);
            int rows = options.number("rows", limit * ROWS_PER_CALL * options.number("seconds", 12));
            try (SlowService service = new SlowService();
                    Ledger ledger = new Ledger("calls-" + limit)) {
                Contender ours = ledger.start(
                        1,
                        warm(
                                service,
                                ledger.application(CallingNode.class, "--batch.jobs.calling.max-calls=" + limit)));
                Contender stock =
                        ledger.start(1, warm(service, ledger.application(StockCallingNode.class, "--limit=" + limit)));
                ledger.fill(rows);
                Supplier<Duration> call = ledger.checked(ours.runWith("job=calling"));
                System.out.printf(
                        "Warmed up in %s and %s%n",
                        ledger.checked(stock.runWith("way=async chunk=" + rows)).get(), call.get());
                Spread atRisk = callsAtRisk(service, ledger, call);
                System.out.println("Our calls that a kill would repeat, as median (least-most): " + atRisk);
                Race race = new Race(
                                limit + " calls in flight on Java "
                                        + Runtime.version().feature(),
                                rows)
                        .enter("a bare client", stock.runWith("way=bare"))
                        .enter("call", call);
                for (String way : options.list("stock", "async,concurrent")) {
                    for (int chunk : List.of(rows, (int) atRisk.most())) {
                        race.enter(
                                "stock, " + way + ", chunks of " + chunk,
                                ledger.checked(stock.runWith("way=" + way + " chunk=" + chunk)));
                    }
                }
                race.run(options.withDefaults("warmups=0", "rounds=1"));
                requireAtMost(limit, service);
            }
        }
    }

    /** Default settings on two nodes, with the same function in a call and in a processor. */
    static void onTwoNodes(Options options) {
        for (Starter starter : Starter.chosen(options)) {
            try (SlowService service = new SlowService();
                    Ledger ledger = new Ledger("calls-" + starter)) {
                Application node = ledger.application(
                        CallingNode.class, starter.classPath(), "--cluster.enabled=true", "--cluster.expected-nodes=2");
                Contender manager = ledger.start(2, service.known(node));
                for (String job : List.of("calling", "processing")) {
                    int rows = job.equals("calling") ? 10_000 : 700;
                    ledger.fill(rows);
                    new Race("Two nodes with " + starter, rows)
                            .enter(job, ledger.checked(manager.runWith("job=" + job)))
                            .run(options.withDefaults("warmups=0", "rounds=1"));
                }
                requireAtMost(64, service);
            }
        }
    }

    /** The live heap of a node while one of its calls hangs, and its other partition goes on. */
    static void withOneStuck(Options options) {
        int seconds = options.number("seconds", 60);
        try (SlowService service = new SlowService();
                Ledger ledger = new Ledger("calls-stuck")) {
            Contender node = ledger.start(
                    1, service.known(ledger.application(CallingNode.class)).withJvmOptions("-Xmx256m"));
            ledger.fill(1000 * seconds + 5000);
            service.hangOn(100, Duration.ofSeconds(seconds));
            System.out.println("Completed in "
                    + ledger.checked(node.runWith("job=calling heap=10")).get());
            Table table = new Table("seconds", "live heap in MB");
            List<Long> heaps = Pattern.compile("live heap (\\d+)")
                    .matcher(ledger.nodes.all().get(0).output())
                    .results()
                    .map(line -> Long.valueOf(line.group(1)))
                    .toList();
            IntStream.range(0, heaps.size()).forEach(at -> table.row(10 * at, heaps.get(at) / 1e6));
            table.print();
        }
    }

    private static Application warm(SlowService service, Application node) {
        return service.known(node.withJvmDefaults().withJvmOptions("-XX:+UseParallelGC", "-Xms1g"));
    }

    /** Samples the calls that have arrived and whose rows have not committed. */
    private static Spread callsAtRisk(SlowService service, Ledger ledger, Supplier<Duration> run) {
        ledger.jdbc.execute("truncate target");
        long before = service.calls.get();
        CompletableFuture<Duration> running = CompletableFuture.supplyAsync(run);
        List<Long> samples = new ArrayList<>();
        while (!running.isDone()) {
            LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
            long called = service.calls.get() - before;
            samples.add(Math.max(
                    0, called - requireNonNull(ledger.jdbc.queryForObject("select count(*) from target", Long.class))));
        }
        running.join();
        return Spread.of(samples);
    }

    private static void requireAtMost(int limit, SlowService service) {
        Assert.state(
                service.mostInFlight.get() <= limit,
                () -> "The service had " + service.mostInFlight + " calls at once");
    }
}
