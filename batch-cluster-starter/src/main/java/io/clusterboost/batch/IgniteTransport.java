package io.clusterboost.batch;

import io.clusterboost.batch.internal.work.Transport;
import io.clusterboost.batch.internal.work.Work;
import io.clusterboost.ignite.Cluster;
import io.clusterboost.ignite.ClusterGroup;
import io.clusterboost.ignite.internal.serialization.Codec;
import io.clusterboost.jdbc.internal.nodes.NodeRegistry;
import io.clusterboost.steps.internal.cluster.Crew;
import io.clusterboost.steps.internal.cluster.Nodes;
import java.util.List;

/**
 * Carries work as Ignite tasks. A task and its messages travel under the names of their classes, which nodes of release
 * 0.1.0 use too. That is why they stand in this package, and must not be renamed.
 */
record IgniteTransport(Cluster cluster, NodeRegistry registry, Codec codec) implements Transport {

    @Override
    public List<Nodes.Peer> peers() {
        String local = registry.localId();
        return cluster.getNodes().stream()
                .filter(node -> !node.id().equals(local))
                .map(node -> new Nodes.Peer(node.id(), node.name()))
                .toList();
    }

    @Override
    public Crew start(Nodes.Peer peer, Work work) {
        ClusterGroup node = ClusterGroup.of(peer.id());
        return work instanceof Work.ParallelCrew crew ? start(node, crew) : start(node, (Work.StockPartition) work);
    }

    private Crew start(ClusterGroup node, Work.ParallelCrew work) {
        String crewId = work.assignment().crewId();
        return new RemoteCrew(
                codec,
                cluster.runBeanAsync(
                        node, CrewTask.class, new CrewTask.Request(work.assignment(), work.requiredVersion())),
                directive ->
                        cluster.runBeanAsync(node, DirectiveTask.class, new DirectiveTask.Request(crewId, directive)));
    }

    private Crew start(ClusterGroup node, Work.StockPartition work) {
        return new RemoteCrew(
                codec,
                cluster.runBeanAsync(node, StockPartitions.class, StockPartitions.Request.of(work)),
                directive -> cluster.runBeanAsync(
                        node,
                        StockPartitions.Control.class,
                        directive.stop() ? List.of(work.stepExecutionId()) : List.<Long>of()));
    }
}
