package io.clusterboost.benchmarks.scheduler;

import io.clusterboost.harness.Options;
import io.clusterboost.test.Application;
import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/** Three nodes under random faults. A kill or freeze hits our leader; an outage is a crash of both stores. */
final class Soak {

    enum Kind {
        KILL,
        FREEZE,
        OUTAGE
    }

    record Fault(Kind kind, long from, long until) {}

    private final Stores stores;
    private final Random random;

    private Soak(Stores stores, long seed) {
        this.stores = stores;
        this.random = new Random(seed);
    }

    static void run(Options options) throws IOException, InterruptedException {
        try (Stores stores = new Stores()) {
            new Soak(stores, options.number("seed", 1)).suffer(options.number("faults", 100));
        }
    }

    private void suffer(int count) throws InterruptedException {
        try (Nodes nodes =
                stores.nodes(Application.of(SoakNode.class).withJvmOptions("-Xmx128m"), "" + stores.zooKeeperPort())) {
            for (int node = 0; node < 3; node++) {
                nodes.start().awaitOutput("^ready");
            }
            Thread.sleep(SoakNode.PERIOD.toMillis());
            long from = System.currentTimeMillis();
            List<Fault> faults = new ArrayList<>();
            while (faults.size() < count) {
                Fault fault = inflict(Kind.values()[random.nextInt(Kind.values().length)], nodes);
                faults.add(fault);
                System.out.println(faults.size() + " " + fault);
            }
            long until = System.currentTimeMillis();
            // Time for whoever is behind to catch up.
            Thread.sleep(3 * SoakNode.PERIOD.toMillis());
            new SoakReport(faults, from, until)
                    .print(nodes.all().stream().map(Node::output).collect(Collectors.joining("\n")));
        }
    }

    /** Returns when both elections have a leader again and three nodes are up. */
    private Fault inflict(Kind kind, Nodes nodes) throws InterruptedException {
        Leaders leaders = new Leaders(nodes);
        Node leader = leaders.ofBoth();
        Thread.sleep(1000 + random.nextInt(4000));
        long length = 4000L + random.nextInt(9000);
        long from = System.currentTimeMillis();
        switch (kind) {
            case KILL -> leader.kill();
            case FREEZE -> {
                leader.freeze();
                Thread.sleep(length);
                leader.thaw();
            }
            case OUTAGE -> {
                stores.crash();
                Thread.sleep(length);
                stores.recover();
            }
        }
        Fault fault = new Fault(kind, from, System.currentTimeMillis());
        nodes.start(3 - nodes.alive().size()).forEach(node -> node.awaitOutput("^ready"));
        for (String store : Leaders.STORES) {
            leaders.await(store, from);
        }
        return fault;
    }
}
