package io.clusterboost.ignite;

import java.util.Collection;
import java.util.List;

/** This node's place among the others. */
final class Membership {

    private final String name;
    private final Registry registry;
    private final Topology topology;
    private final IgniteHolder holder;
    private volatile boolean localStarted;

    Membership(String name, Registry registry, Topology topology, IgniteHolder holder) {
        this.name = name;
        this.registry = registry;
        this.topology = topology;
        this.holder = holder;
    }

    ClusterNode localNode() {
        return new ClusterNode(registry.identity().id(), name);
    }

    void markLocalStarted() {
        localStarted = true;
    }

    boolean isLocalStarted() {
        return localStarted;
    }

    /** Includes this node while Ignite restarts, as its own tasks still run. */
    List<ClusterNode> startedNodes() {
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

    long order() {
        return holder.get().cluster().localNode().order();
    }

    boolean isOldest() {
        holder.get();
        return topology.view().members().values().stream()
                .filter(member -> !member.leaving)
                .findFirst()
                .filter(oldest -> oldest.igniteNode().isLocal())
                .isPresent();
    }
}
