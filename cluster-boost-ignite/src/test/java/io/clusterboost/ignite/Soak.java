package io.clusterboost.ignite;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.harness.Options;
import io.clusterboost.jdbc.internal.threads.Loop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * Applies faults to three processes while clients check every answer of their repositories against a model. No fault
 * kills two nodes, so nothing may be lost.
 */
final class Soak implements AutoCloseable {

    private final SoakCluster cluster;
    private final SoakModel model;
    private final Random random;
    private final List<CompletableFuture<Void>> clients = new ArrayList<>();
    private volatile boolean ending;

    /** With an even seed the nodes share a database, with an odd one they have a host list. */
    Soak(long seed) {
        random = new Random(seed);
        cluster = new SoakCluster(seed % 2 == 0);
        model = new SoakModel(cluster);
    }

    static void run(Options options) throws InterruptedException {
        int faults = options.number("faults", 100);
        long seed = options.seed();
        List<SoakCluster.Fault> undrawn = new ArrayList<>();
        System.out.println("Seed " + seed);
        try (Soak soak = new Soak(seed)) {
            soak.start();
            for (int number = 1; number <= faults; number++) {
                if (undrawn.isEmpty()) {
                    undrawn.addAll(List.of(SoakCluster.Fault.values()));
                }
                SoakCluster.Fault fault = undrawn.remove(soak.random.nextInt(undrawn.size()));
                Duration pause = Duration.ofMillis(soak.random.nextInt(1000, 10_000));
                System.out.println(number + " " + fault
                        + (fault.name().startsWith("PAUSE") ? " for " + pause.toMillis() + " ms" : ""));
                soak.apply(fault, pause);
                System.out.println("  " + soak.model.outcomes() + ", restarts of Ignite: " + soak.rejoins());
            }
            soak.finish();
            System.out.println("Every answer was right: " + soak.model.outcomes());
        }
    }

    void start() {
        cluster.start();
        addClient(model::countEverything, 300);
        for (int pair = 0; pair < 3; pair++) {
            addClient(model::useCounter, 10);
            addClient(model::useOwnKey, 100);
        }
    }

    void apply(SoakCluster.Fault fault, Duration pause) throws InterruptedException {
        int unknownBefore = unknownOutcomes();
        cluster.apply(fault, pause, random);
        clients.stream().filter(CompletableFuture::isDone).forEach(CompletableFuture::join);
        if (fault == SoakCluster.Fault.JOIN || fault == SoakCluster.Fault.STOP) {
            assertThat(unknownOutcomes())
                    .as("writes of unknown outcome, although no node failed")
                    .isEqualTo(unknownBefore);
        }
    }

    int rejoins() {
        return cluster.rejoins();
    }

    void finish() {
        ending = true;
        clients.forEach(CompletableFuture::join);
        model.checkEveryKey(random);
    }

    @Override
    public void close() {
        ending = true;
        cluster.close();
    }

    private int unknownOutcomes() {
        return model.outcomes().getOrDefault(RepositoryUnavailableException.class.getSimpleName(), 0);
    }

    private void addClient(Consumer<Random> step, long restMillis) {
        Random own = new Random(random.nextLong());
        clients.add(CompletableFuture.runAsync(
                () -> {
                    while (!ending) {
                        step.accept(own);
                        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(restMillis));
                    }
                },
                work -> Loop.daemons("client").newThread(work).start()));
    }
}
