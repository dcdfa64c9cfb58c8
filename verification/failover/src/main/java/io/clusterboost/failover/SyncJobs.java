package io.clusterboost.failover;

import io.clusterboost.harness.Options;
import io.clusterboost.harness.Starter;
import io.clusterboost.test.Node;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.springframework.batch.core.BatchStatus;
import org.springframework.util.Assert;

/** Runs a replace and an incremental run while {@link Transfers} go on, and then one more incremental run without them. */
final class SyncJobs implements Workload {

    private static final List<String> TURNS = List.of("replace", "changes", "changes");
    private static final Duration BETWEEN_REQUESTS = Duration.ofSeconds(10);

    private final Rig rig;
    private final Transfers transfers;
    private Run run;
    private int completed;
    private Instant requested = Instant.MIN;
    private Instant moved = Instant.now();
    private long rows;

    private SyncJobs(Rig rig, Transfers transfers) {
        this.rig = rig;
        this.transfers = transfers;
        this.run = newRun();
    }

    static void run(Options options) {
        Starter starter = options.choice("starter", List.of(Starter.values()));
        Product product = options.choice("database", List.of(Product.values()));
        long seed = options.seed();
        Soak soak = new Soak(options.number("faults", 300), seed);
        Databases databases = new Databases(product, soak.server(product.server()), 100);
        try (Rig rig = new Rig(
                        "sync-soak-" + starter + "-" + product + "-" + seed,
                        starter,
                        databases,
                        UnaryOperator.identity());
                Transfers transfers = new Transfers(product, databases, new Random(~seed))) {
            soak.run(rig, databases.server(), new SyncJobs(rig, transfers));
        }
    }

    private Run newRun() {
        transfers.pause(isLastOfTurn());
        return rig.newRun(job(), Transfers.ACCOUNTS, "micros=1000");
    }

    private String job() {
        return TURNS.get(completed % TURNS.size());
    }

    private boolean isLastOfTurn() {
        return completed % TURNS.size() == TURNS.size() - 1;
    }

    @Override
    public void tend(List<Node> well) {
        if (run.is(BatchStatus.COMPLETED)) {
            Assert.state(transfers.look() && transfers.areSound(), () -> "The replaced table is wrong: " + transfers);
            if (isLastOfTurn()) {
                transfers.compareSynced().requireExact();
            }
            System.out.println("    " + job() + " " + run.statuses());
            completed++;
            run = newRun();
            requested = Instant.MIN;
            moved = Instant.now();
        }
        long now = run.progress().rows();
        moved = now == rows ? moved : Instant.now();
        rows = now;
        if (!well.isEmpty() && requested.plus(BETWEEN_REQUESTS).isBefore(Instant.now()) && needsLaunch()) {
            run.startOn(well.get(rig.nodes().all().size() % well.size()));
            requested = Instant.now();
        }
    }

    /** A replace gives up when it has lost its snapshot three times, and an operator then restarts it. */
    private boolean needsLaunch() {
        return run.last().isEmpty()
                || (run.is(BatchStatus.FAILED) && standstill().compareTo(BETWEEN_REQUESTS) > 0);
    }

    @Override
    public Duration standstill() {
        return Duration.between(moved, Instant.now());
    }

    @Override
    public int completed() {
        return completed;
    }

    @Override
    public boolean report() {
        System.out.println(completed + " jobs; " + transfers);
        return transfers.areSound();
    }

    @Override
    public String toString() {
        return run.toString();
    }
}
