package io.clusterboost.batch;

import io.clusterboost.ignite.Cluster;
import io.clusterboost.ignite.ClusterNode;
import io.clusterboost.ignite.NodeLease;
import io.clusterboost.ignite.NodeLeases;
import io.clusterboost.steps.spi.Assignment;
import io.clusterboost.steps.spi.Crew;
import io.clusterboost.steps.spi.Nodes;
import java.util.List;
import java.util.Optional;

/** Shows the cluster to parallel steps. */
final class ClusterNodes implements Nodes {

    private final Cluster cluster;
    private final NodeLeases leases;
    private final Admission admission;

    ClusterNodes(Cluster cluster, NodeLeases leases, Admission admission) {
        this.cluster = cluster;
        this.leases = leases;
        this.admission = admission;
    }

    @Override
    public String localName() {
        return leases.localName();
    }

    @Override
    public String localId() {
        return leases.localId();
    }

    @Override
    public boolean leaseHolds() {
        return leases.holds();
    }

    @Override
    public Optional<String> refusal(String jobName) {
        return admission.refusal(jobName, null);
    }

    @Override
    public List<Peer> peers() {
        String local = localId();
        return cluster.getNodes().stream()
                .filter(node -> !node.id().equals(local))
                .map(node -> new Peer(node.id(), node.name()))
                .toList();
    }

    @Override
    public List<String> unreachable() {
        List<String> reached = cluster.getNodes().stream().map(ClusterNode::id).toList();
        return leases.all().stream()
                .filter(lease -> !lease.dead() && !lease.id().equals(localId()) && !reached.contains(lease.id()))
                // A node that was killed a moment ago is not declared dead yet.
                .filter(lease ->
                        lease.sinceHeartbeat().compareTo(leases.duration().dividedBy(2)) < 0)
                .map(NodeLease::name)
                .toList();
    }

    @Override
    public Crew start(Peer peer, Assignment assignment) {
        return new RemoteCrew(
                cluster, peer.id(), new CrewTask.Request(assignment, admission.requiredVersion(assignment.jobName())));
    }
}
