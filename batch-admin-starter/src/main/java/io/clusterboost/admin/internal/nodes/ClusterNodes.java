package io.clusterboost.admin.internal.nodes;

import io.clusterboost.admin.dashboard.NodeProbe;
import io.clusterboost.ignite.Cluster;
import io.clusterboost.ignite.ClusterNode;
import io.clusterboost.ignite.ClusterTaskException;
import io.clusterboost.ignite.NodeLease;
import io.clusterboost.ignite.NodeLeases;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The members of the cluster, each asked for its load, and the nodes that only the database still knows. */
record ClusterNodes(Cluster cluster, @Nullable NodeLeases leases) implements NodeSource {

    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final int MOST_ABSENT = 20;

    @Override
    public List<Node> nodes(Map<String, Boolean> participants) {
        Map<String, NodeLease> leased = new LinkedHashMap<>();
        if (leases != null) {
            leases.all().forEach(lease -> leased.put(lease.id(), lease));
        }
        List<ClusterNode> members = cluster.getNodes();
        Map<String, ? extends @Nullable Object> answers = members.isEmpty() ? Map.of() : ask();
        List<Node> nodes = new ArrayList<>();
        for (ClusterNode member : members) {
            NodeLease lease = leased.remove(member.id());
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
                .sorted(Comparator.comparing(NodeLease::dead).thenComparing(NodeLease::sinceHeartbeat))
                .limit(MOST_ABSENT)
                .map(this::absent)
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

    private Node absent(NodeLease lease) {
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
