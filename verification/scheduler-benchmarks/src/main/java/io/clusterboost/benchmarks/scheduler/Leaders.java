package io.clusterboost.benchmarks.scheduler;

import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Follows the two elections through the nodes' output. */
record Leaders(Nodes nodes) {

    static final List<String> STORES = List.of("postgres", "zookeeper");

    private static final Duration PATIENCE = Duration.ofMinutes(2);

    record Gain(Node node, long at) {}

    /** Waits for a node to gain the lead at or after that time, and returns the latest that has. */
    Gain await(String store, long since) throws InterruptedException {
        Pattern gained = Pattern.compile("^gained " + store + " (\\d{13})$", Pattern.MULTILINE);
        for (Instant end = Instant.now().plus(PATIENCE); Instant.now().isBefore(end); Thread.sleep(100)) {
            Optional<Gain> latest = nodes.alive().stream()
                    .flatMap(node -> gained.matcher(node.output())
                            .results()
                            .map(match -> new Gain(node, Long.parseLong(match.group(1)))))
                    .filter(gain -> gain.at() >= since)
                    .max(Comparator.comparingLong(Gain::at));
            if (latest.isPresent()) {
                return latest.get();
            }
        }
        throw new IllegalStateException("No node has gained the lead in " + store + " for " + PATIENCE);
    }

    /** Moves the lead in ZooKeeper to the node that leads in the database, so that one fault hits both. */
    Node ofBoth() throws InterruptedException {
        while (true) {
            Node inZooKeeper = await("zookeeper", 0).node();
            if (inZooKeeper.equals(await("postgres", 0).node())) {
                return inZooKeeper;
            }
            inZooKeeper.send("zookeeper");
            Thread.sleep(300);
        }
    }
}
