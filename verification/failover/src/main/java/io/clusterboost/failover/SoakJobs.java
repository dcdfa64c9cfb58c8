package io.clusterboost.failover;

import io.clusterboost.failover.app.ServiceClient;
import io.clusterboost.harness.Options;
import io.clusterboost.harness.Starter;
import io.clusterboost.test.Node;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.springframework.batch.core.BatchStatus;
import org.springframework.util.Assert;

/** Runs the soak's jobs back to back, and does for them only what an operator would have to. */
final class SoakJobs implements Workload {

    static final long MOST_ROWS = 120_000;

    private static final long COST_MICROS = 60_000_000;
    private static final Duration BETWEEN_REQUESTS = Duration.ofSeconds(10);

    /** How far a worker may call ahead of its commits at the job's limit. */
    private static final long CALLS_PER_FAULT = 1024;

    private final Rig rig;
    private final Random random;
    private final CountingService service;
    private final List<Run> completed = new ArrayList<>();
    private Run run;
    private Instant requested = Instant.MIN;
    private Instant moved = Instant.now();
    private long rows;
    private int restartsByHand;
    private int faults;

    private SoakJobs(Rig rig, CountingService service, Random random) {
        this.service = service;
        this.rig = rig;
        this.random = random;
        this.run = newRun();
    }

    static void run(Options options) {
        Starter starter = options.choice("starter", List.of(Starter.values()));
        Product product = options.choice("database", List.of(Product.values()));
        long seed = options.seed();
        Soak soak = new Soak(options.number("faults", 300), seed);
        Databases databases = new Databases(product, soak.server(product.server()), MOST_ROWS);
        try (CountingService service = new CountingService(Namespaces.DATABASE_ADDRESS);
                Rig rig = new Rig(
                        "soak-" + starter + "-" + product + "-" + seed, starter, databases, UnaryOperator.identity())) {
            soak.run(rig, databases.server(), new SoakJobs(rig, service, new Random(~seed)));
        }
    }

    /** Every fourth job is an export, and a short one, since a fault may make it start over. */
    private Run newRun() {
        if (completed.size() % 4 == 1) {
            return rig.newExport("micros=" + COST_MICROS / 4 / Ledger.ACCOUNTS);
        }
        long size = random.nextLong(MOST_ROWS / 20, MOST_ROWS);
        faults = 0;
        return notifies()
                ? rig.newRun("notifying", size / 5, "micros=" + 5 * COST_MICROS / size, service.parameter())
                : rig.newRun("copy", size, "micros=" + COST_MICROS / size);
    }

    /** Every other job calls and sends. */
    private boolean notifies() {
        return completed.size() % 2 == 0;
    }

    @Override
    public void noteFault() {
        faults++;
    }

    /** Only a lost manager repeats sends. Each node may still be under a fault from before the job. */
    private void checkRequests(long expected) {
        CountingService.Count calls = service.count(run.table(), "call");
        CountingService.Count sends = service.count(run.table(), "send");
        long mostCalls = CALLS_PER_FAULT * (faults + Crowd.NODES);
        long mostSends = ServiceClient.MOST_CALLS * (run.executions().size() - 1L);
        String figures =
                "calls %s, at most %d repeats; sends %s, at most %d".formatted(calls, mostCalls, sends, mostSends);
        System.out.println("    " + figures);
        Assert.state(
                calls.hasOneKeyForEachOf(expected)
                        && sends.hasOneKeyForEachOf(expected)
                        && calls.repeats() <= mostCalls
                        && sends.repeats() <= mostSends,
                () -> run.table() + " is out of bounds: " + figures);
    }

    @Override
    public void tend(List<Node> well) {
        if (run.is(BatchStatus.COMPLETED)) {
            Comparison comparison = run.compare();
            System.out.println("    " + run.table() + " " + run.statuses() + " " + comparison);
            if (!comparison.isExact()) {
                throw new IllegalStateException(run.table() + " differs from its source: " + comparison);
            }
            if (notifies()) {
                checkRequests(comparison.sourceRows());
            }
            completed.add(run);
            run = newRun();
            requested = Instant.MIN;
            moved = Instant.now();
        }
        long now = run.progress().rows();
        if (now != rows) {
            rows = now;
            moved = Instant.now();
        }
        if (!well.isEmpty() && requested.plus(BETWEEN_REQUESTS).isBefore(Instant.now())) {
            launchIfNeeded(well.get(rig.nodes().all().size() % well.size()));
        }
    }

    private void launchIfNeeded(Node node) {
        // A fault may swallow a launch. And faults that happen to hit one partition twice look like a poisonous row.
        boolean givenUp = run.isGivenUp() || (standstill().compareTo(BETWEEN_REQUESTS) > 0 && rig.hasGivenUp(run));
        if (givenUp || run.last().isEmpty()) {
            restartsByHand += givenUp ? 1 : 0;
            run.startOn(node);
            requested = Instant.now();
        }
    }

    @Override
    public Duration standstill() {
        return Duration.between(moved, Instant.now());
    }

    @Override
    public int completed() {
        return completed.size();
    }

    /** Compares every job again, in case a woken node wrote to one after its end. */
    @Override
    public boolean report() {
        Comparison total = completed.stream().map(Run::compare).reduce(new Comparison(0, 0, 0, 0), Comparison::plus);
        List<BatchStatus> statuses =
                completed.stream().flatMap(each -> each.statuses().stream()).toList();
        long stuck = statuses.stream()
                .filter(status -> status.isRunning() || status == BatchStatus.UNKNOWN)
                .count();
        System.out.printf(
                "%d jobs in %d executions, %d restarted by hand after giving up; %s, stuck %d%n",
                completed.size(), statuses.size(), restartsByHand, total, stuck);
        return total.isExact() && stuck == 0;
    }

    @Override
    public String toString() {
        return run.toString();
    }
}
