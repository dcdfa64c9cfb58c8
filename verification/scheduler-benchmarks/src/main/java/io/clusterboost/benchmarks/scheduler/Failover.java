package io.clusterboost.benchmarks.scheduler;

import io.clusterboost.harness.Options;
import io.clusterboost.harness.Samples;
import io.clusterboost.test.Application;
import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;

/** The time from ending a leadership to the successor's event, with two nodes, so that there is one follower. */
public final class Failover {

    private Failover() {}

    /** A node. */
    public static void main(String[] arguments) throws IOException {
        NodeParts parts = new NodeParts(arguments);
        parts.oursInDatabase(1);
        parts.oursInZooKeeper(arguments[3], 1);
        parts.serve();
    }

    static void measure(Options options) throws IOException, InterruptedException {
        Map<String, Consumer<Node>> endings = new LinkedHashMap<>();
        endings.put("kill -9", Node::kill);
        endings.put("SIGTERM", Node::terminate);
        endings.put("relinquish", node -> Leaders.STORES.forEach(node::send));
        Samples times = new Samples();
        Random random = new Random(1);
        try (Stores stores = new Stores();
                Nodes nodes = stores.nodes(Application.of(Failover.class), "" + stores.zooKeeperPort())) {
            Leaders leaders = new Leaders(nodes);
            for (int round = 0; round < options.number("rounds", 10); round++) {
                for (Map.Entry<String, Consumer<Node>> ending : endings.entrySet()) {
                    nodes.start(2 - nodes.alive().size()).forEach(node -> node.awaitOutput("^ready"));
                    Node leader = leaders.ofBoth();
                    Thread.sleep(500 + random.nextInt(1000));
                    long ended = System.currentTimeMillis();
                    ending.getValue().accept(leader);
                    for (String store : Leaders.STORES) {
                        times.add(
                                store + ", " + ending.getKey(),
                                (leaders.await(store, ended).at() - ended) / 1000.0);
                    }
                    if (ending.getKey().equals("SIGTERM")) {
                        leader.awaitExit();
                    }
                }
            }
        }
        times.print("seconds");
    }
}
