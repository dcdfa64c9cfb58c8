package io.clusterboost.failover;

import io.clusterboost.harness.Options;
import io.clusterboost.harness.Starter;
import io.clusterboost.test.Node;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;

/**
 * Runs exports, replaces and incremental runs side by side while money moves between accounts, and at the end one more
 * incremental run without {@link Transfers}.
 */
final class SyncJobs implements Workload {

    private final Transfers transfers;
    private final Ledger ledger;
    private final Series changes;
    private final List<Series> all;

    /** How many incremental runs will have completed with the first that began after the last transfer. */
    private int lastOfChanges = Integer.MAX_VALUE;

    private SyncJobs(Rig rig, Transfers transfers) {
        this.transfers = transfers;
        this.ledger = rig.databases().ledger();
        this.changes =
                new Series(rig, "changes", () -> rig.newRun("changes", Transfers.ACCOUNTS, "micros=1000"), run -> {});
        this.all = List.of(
                new Series(
                        rig,
                        "export",
                        () -> rig.newExport("micros=100"),
                        run -> run.compare().requireExact()),
                new Series(
                        rig,
                        "replace",
                        () -> rig.newRun("replace", Transfers.ACCOUNTS, "micros=300"),
                        run -> transfers.requireReplaced()),
                changes);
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

    @Override
    public void tend(List<Node> well) {
        active().forEach(series -> series.tend(well));
    }

    private List<Series> active() {
        return transfers.haveStopped() ? List.of(changes) : all;
    }

    @Override
    public Duration standstill() {
        return Collections.max(active().stream().map(Series::standstill).toList());
    }

    /** Of the job that has completed least often. */
    @Override
    public int completed() {
        return all.stream().mapToInt(Series::completed).min().orElseThrow();
    }

    @Override
    public boolean windDown() {
        if (!transfers.haveStopped()) {
            transfers.stop();
            lastOfChanges = changes.completed() + 2;
        }
        return changes.completed() >= lastOfChanges;
    }

    @Override
    public boolean report() {
        Comparison synced = transfers.compareSynced();
        all.forEach(series -> System.out.println(series.summary()));
        System.out.println(ledger.transfers() + " transfers beside the exports; " + transfers);
        System.out.println("After the last incremental run, " + synced);
        return ledger.transfers() > 0 && transfers.areSound() && synced.isExact();
    }

    @Override
    public String toString() {
        return active().toString();
    }
}
