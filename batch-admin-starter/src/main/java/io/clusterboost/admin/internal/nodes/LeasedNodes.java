package io.clusterboost.admin.internal.nodes;

import io.clusterboost.admin.dashboard.Load;
import io.clusterboost.admin.dashboard.LoadMeter;
import io.clusterboost.jdbc.internal.nodes.NodeRegistry;
import io.clusterboost.jdbc.internal.nodes.NodeRow;
import io.clusterboost.scheduler.LeaderElection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The nodes of a cluster that has only a database. They cannot ask each other, so each heartbeat carries the load. */
record LeasedNodes(NodeRegistry registry) implements NodeSource {

    private static final String LOAD = "load";
    private static final String ELECTION_NAME = "election-name";
    private static final int MOST_GONE = 20;

    void publish(LoadMeter meter, @Nullable LeaderElection election) {
        registry.publish(LOAD, () -> meter.read().toText());
        if (election != null) {
            String name = election.getNodeName();
            registry.publish(ELECTION_NAME, () -> name);
        }
    }

    @Override
    public List<Node> nodes(Map<String, Boolean> participants) {
        List<NodeRow> rows = registry.table().all();
        return Stream.concat(
                        rows.stream().filter(row -> !row.dead()).sorted(Comparator.comparing(NodeRow::name)),
                        rows.stream()
                                .filter(NodeRow::dead)
                                .sorted(Comparator.comparing(NodeRow::sinceHeartbeat))
                                .limit(MOST_GONE))
                .map(row -> describe(row, participants))
                .toList();
    }

    Node describe(NodeRow row, Map<String, Boolean> participants) {
        // An idle node beats every two fifths of its lease.
        boolean up = !row.dead() && row.sinceHeartbeat().toMillis() < row.leaseMillis() * 2 / 3;
        return new Node(
                row.id(),
                row.name(),
                row.dead() ? Node.State.GONE : up ? Node.State.UP : Node.State.SILENT,
                !row.dead() && participants.getOrDefault(row.note(ELECTION_NAME).orElse(row.name()), false),
                row.id().equals(registry.localId()),
                row.sinceHeartbeat().toMillis(),
                up ? row.note(LOAD).flatMap(Load::fromText).orElse(null) : null);
    }
}
