package io.clusterboost.batch.internal.work;

import io.clusterboost.jdbc.internal.nodes.NodeRegistry;
import io.clusterboost.jdbc.internal.nodes.NodeRow;
import io.clusterboost.steps.internal.cluster.Crew;
import io.clusterboost.steps.internal.cluster.Nodes;
import io.clusterboost.steps.spi.Assignment;
import java.util.List;
import java.util.Optional;

/** Shows the cluster to parallel steps. */
record ClusterNodes(Transport transport, NodeRegistry registry, Admission admission) implements Nodes {

    @Override
    public String localName() {
        return registry.names().node();
    }

    @Override
    public String localId() {
        return registry.localId();
    }

    @Override
    public boolean leaseHolds() {
        return registry.holds();
    }

    @Override
    public Optional<String> refusal(String jobName) {
        return admission.refusal(jobName, null);
    }

    @Override
    public List<Peer> peers() {
        return transport.peers();
    }

    @Override
    public List<String> unreachable() {
        List<NodeRow> alive = registry.table().alive();
        List<String> reached = peers().stream().map(Peer::id).toList();
        return alive.stream()
                .filter(row -> !row.id().equals(localId()) && !reached.contains(row.id()))
                // A node that was killed a moment ago is not declared dead yet.
                .filter(row -> row.sinceHeartbeat().compareTo(registry.lease().dividedBy(2)) < 0)
                .map(NodeRow::name)
                .toList();
    }

    @Override
    public Crew start(Peer peer, Assignment assignment) {
        return transport.start(
                peer, new Work.ParallelCrew(assignment, admission.requiredVersion(assignment.jobName())));
    }
}
