package io.clusterboost.ignite.internal.members;

import io.clusterboost.ignite.ClusterNode;
import io.clusterboost.ignite.IgniteHolder;
import java.util.Collection;
import java.util.List;

/** This node's place among the others. */
public final class Membership {

    private final String name;
    private final NodeDirectory registry;
    private final Topology topology;
    private final IgniteHolder holder;
    private volatile boolean localStarted;

    public Membership(String name, NodeDirectory registry, Topology topology, IgniteHolder holder) {
        this.name = name;
        this.registry = registry;
        this.topology = topology;
        this.holder = holder;
    }

    public ClusterNode localNode() {
        return new ClusterNode(registry.identity().id(), name);
    }

    public void markLocalStarted() {
        localStarted = true;
    }

    public boolean isLocalStarted() {
        return localStarted;
    }

    /** Includes this node while Ignite restarts, as its own tasks still run. */
    public List<ClusterNode> startedNodes() {
        Collection<Member> members = topology.view().members().values();
        if (members.isEmpty()) {
            return localStarted ? List.of(localNode()) : List.of();
        }
        return members.stream()
                .filter(member -> !member.leaving)
                .filter(member -> member.igniteNode().isLocal() ? localStarted : member.started)
                .map(member -> member.igniteNode().isLocal() ? localNode() : member.node())
                .toList();
    }

    public long order() {
        return holder.get().cluster().localNode().order();
    }

    public boolean isOldest() {
        holder.get();
        return topology.view().members().values().stream()
                .filter(member -> !member.leaving)
                .findFirst()
                .filter(oldest -> oldest.igniteNode().isLocal())
                .isPresent();
    }
}
