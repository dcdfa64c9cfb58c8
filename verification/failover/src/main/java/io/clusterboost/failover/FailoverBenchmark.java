package io.clusterboost.failover;

import io.clusterboost.harness.Options;
import io.clusterboost.harness.Samples;
import io.clusterboost.harness.Starter;
import io.clusterboost.test.Node;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * Times how long after a fault work flows again: until the lost node holds no partition, or a new execution holds them
 * all, and a further chunk is committed. One job takes the faults in turn, and is then checked.
 */
final class FailoverBenchmark {

    /** At 4 ms a row, what six workers do in 20 s, which is far longer than a sample takes on average. */
    private static final long ROWS_PER_SAMPLE = 30_000;

    private final Random random = new Random();
    private final Rig rig;
    private final Run run;
    private final Samples samples;

    private FailoverBenchmark(Rig rig, Run run, Samples samples) {
        this.rig = rig;
        this.run = run;
        this.samples = samples;
    }

    static void run(Options options) {
        int rounds = options.number("rounds", 20);
        List<Scenario> scenarios = options.choices("faults", List.of(Scenario.values()));
        for (Starter starter : Starter.chosen(options)) {
            Samples samples = new Samples();
            run(starter, scenarios.stream().filter(each -> each != Scenario.CUT).toList(), rounds, samples);
            // A cut needs proxies between the nodes, which the other faults must not meet.
            if (scenarios.contains(Scenario.CUT) && starter == Starter.IGNITE) {
                run(starter, List.of(Scenario.CUT), rounds, samples);
            }
            samples.print("seconds with " + starter);
        }
    }

    private static void run(Starter starter, List<Scenario> scenarios, int rounds, Samples samples) {
        if (scenarios.isEmpty()) {
            return;
        }
        long rows = (rounds * (long) scenarios.size() + 1) * ROWS_PER_SAMPLE;
        Databases databases =
                new Databases(Product.POSTGRESQL, Product.POSTGRESQL.server().durable(), rows);
        try (Rig rig =
                new Rig("failover-" + starter + "-" + scenarios.get(0), starter, databases, UnaryOperator.identity())) {
            if (scenarios.contains(Scenario.CUT)) {
                rig.nodes().cuttable();
            }
            Run run = rig.newRun("copy", rows, "micros=4000");
            run.startOn(rig.fill().get(0));
            FailoverBenchmark benchmark = new FailoverBenchmark(rig, run, samples);
            for (int round = 0; round < rounds; round++) {
                scenarios.forEach(benchmark::measure);
            }
            Comparison comparison = run.finish();
            System.out.println(comparison);
            comparison.requireExact();
        }
    }

    private void measure(Scenario scenario) {
        List<Node> all = rig.awaitOneCluster();
        run.awaitWorkBy(all);
        // A second death in the same rows would rightly be blamed on them, and fail the job.
        Await.that("the last fault to be left behind")
                .until(() -> !run.progress().anyOnProbation());
        Node manager = run.managerAmong(all);
        Node worker =
                all.stream().filter(node -> !node.equals(manager)).toList().get(random.nextInt(2));
        // So that the fault falls anywhere between two heartbeats.
        Await.pause(Duration.ofMillis(random.nextInt(1000)));
        switch (scenario) {
            case KILL_WORKER -> replace(takeOver(scenario, worker, Node::kill));
            case KILL_MANAGER -> replace(resume(scenario, manager, Node::kill));
            case FREEZE_WORKER -> rejoin(scenario, takeOver(scenario, worker, Node::freeze), Node::thaw);
            case FREEZE_MANAGER -> rejoin(scenario, resume(scenario, manager, Node::freeze), Node::thaw);
            case TERMINATE_WORKER -> replace(takeOver(scenario, worker, Node::terminate));
            case TERMINATE_MANAGER -> replace(resume(scenario, manager, Node::terminate));
            case CUT -> rejoin(scenario, takeOver(scenario, worker, Node::cut), Node::repair);
            case RESTART_DATABASE -> restartDatabase(all);
            case KILL_ALL -> killAll(all);
        }
    }

    private Node takeOver(Scenario scenario, Node worker, Consumer<Node> fault) {
        Instant start = Instant.now();
        fault.accept(worker);
        run.awaitTakeoverFrom(worker);
        samples.addTimeSince(start, scenario.toString());
        return worker;
    }

    private Node resume(Scenario scenario, Node manager, Consumer<Node> fault) {
        Progress before = run.progress();
        Instant start = Instant.now();
        fault.accept(manager);
        run.awaitResumeAfter(before);
        samples.addTimeSince(start, scenario.toString());
        return manager;
    }

    private void replace(Node lost) {
        lost.awaitExit();
        Node joiner = rig.nodes().start();
        Await.that("work by " + joiner).until(() -> run.progress().rowsBy(joiner.name()) > 0);
        samples.addTimeSince(Rig.awaitReady(joiner), "join");
    }

    private void rejoin(Scenario scenario, Node lost, Consumer<Node> repair) {
        Instant start = Instant.now();
        repair.accept(lost);
        rig.awaitOneCluster();
        samples.addTimeSince(start, scenario + ", then one cluster");
    }

    private void restartDatabase(List<Node> all) {
        rig.databases().server().stop();
        Await.pause(Duration.ofMillis(random.nextInt(1000, 7000)));
        rig.databases().server().start();
        Instant back = Instant.now();
        Progress before = run.progress();
        run.awaitMoreThan(before);
        samples.addTimeSince(back, Scenario.RESTART_DATABASE.toString());
        run.awaitWorkBy(all, before);
        samples.addTimeSince(back, Scenario.RESTART_DATABASE + ", on every node");
    }

    /** The time includes the start of a JVM, so this node gets none of the options that make a test's start cheap. */
    private void killAll(List<Node> all) {
        Progress before = run.progress();
        all.forEach(Node::freeze);
        all.forEach(Node::kill);
        Instant start = Instant.now();
        Node first = rig.nodes()
                .start(Rig.plainApplication(rig.starter(), rig.databases(), UnaryOperator.identity())
                        .withJvmDefaults());
        run.awaitResumeAfter(before);
        samples.addTimeSince(start, Scenario.KILL_ALL.toString());
        samples.addTimeSince(Rig.awaitReady(first), Scenario.KILL_ALL + ", since the application was ready");
        rig.fill();
    }
}
