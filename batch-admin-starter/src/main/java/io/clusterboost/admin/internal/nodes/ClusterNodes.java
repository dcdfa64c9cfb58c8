package io.clusterboost.admin.internal.nodes;

import io.clusterboost.admin.dashboard.NodeProbe;
import io.clusterboost.ignite.Cluster;
import io.clusterboost.ignite.ClusterNode;
import io.clusterboost.ignite.ClusterTaskException;
import io.clusterboost.jdbc.internal.nodes.NodeRegistry;
import io.clusterboost.jdbc.internal.nodes.NodeRow;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The members of the cluster, each asked for its load, and the nodes that only the database still knows. */
record ClusterNodes(Cluster cluster, @Nullable NodeRegistry registry) implements NodeSource {

    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final int MOST_ABSENT = 20;

    @Override
    public List<Node> nodes(Map<String, Boolean> participants) {
        Map<String, NodeRow> leased = new LinkedHashMap<>();
        if (registry != null) {
            registry.table().all().forEach(lease -> leased.put(lease.id(), lease));
        }
        List<ClusterNode> members = cluster.getNodes();
        Map<String, ? extends @Nullable Object> answers = members.isEmpty() ? Map.of() : ask();
        List<Node> nodes = new ArrayList<>();
        for (ClusterNode member : members) {
            NodeRow lease = leased.remove(member.id());
            NodeProbe.Answer answer = (NodeProbe.Answer) answers.get(member.id());
            String electionName =
                    answer == null || answer.electionName() == null ? member.name() : answer.electionName();
            nodes.add(new Node(
                    member.id(),
                    member.name(),
                    answer == null ? Node.State.SILENT : Node.State.UP,
                    participants.getOrDefault(electionName, false),
                    member.id().equals(cluster.getLocalNode()),
                    lease == null ? null : lease.sinceHeartbeat().toMillis(),
                    answer == null ? null : answer.load()));
        }
        nodes.sort(Comparator.comparing(Node::name));
        leased.values().stream()
                .sorted(Comparator.comparing(NodeRow::dead).thenComparing(NodeRow::sinceHeartbeat))
                .limit(MOST_ABSENT)
                .map(lease -> absent(lease, participants))
                .forEach(nodes::add);
        return nodes;
    }

    private Map<String, ? extends @Nullable Object> ask() {
        try {
            return cluster.withTimeout(PATIENCE).runBean(NodeProbe.class).byNode();
        } catch (ClusterTaskException someAreSilent) {
            return someAreSilent.getResults();
        }
    }

    private Node absent(NodeRow lease, Map<String, Boolean> participants) {
        if (registry != null && lease.certificate().equals(NodeRegistry.NO_CERTIFICATE)) {
            // It has no Ignite to answer with.
            return new LeasedNodes(registry).describe(lease, participants);
        }
        return new Node(
                lease.id(),
                lease.name(),
                lease.dead() ? Node.State.GONE : Node.State.SILENT,
                false,
                lease.id().equals(cluster.getLocalNode()),
                lease.sinceHeartbeat().toMillis(),
                null);
    }
}
