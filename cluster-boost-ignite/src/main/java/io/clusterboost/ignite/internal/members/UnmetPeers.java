package io.clusterboost.ignite.internal.members;

import java.util.Collections;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The live nodes that did not answer when this one first started. They may hold the repositories' entries, so the empty
 * repositories of this node count only once it has met one of them, or all have died. Thread-safe.
 */
public final class UnmetPeers {

    private final NodeDirectory registry;
    private final Topology topology;
    private volatile Set<String> unmet = Set.of();

    public UnmetPeers(NodeDirectory registry, Topology topology) {
        this.registry = registry;
        this.topology = topology;
    }

    public void startedWithoutThem() {
        unmet = alive();
    }

    public boolean exist() {
        Set<String> ids = unmet;
        if (!ids.isEmpty()
                && (Collections.disjoint(ids, alive())
                        || !Collections.disjoint(ids, topology.view().members().keySet()))) {
            unmet = Set.of();
        }
        return !unmet.isEmpty();
    }

    private Set<String> alive() {
        return registry.peers().stream().map(peer -> peer.node().id()).collect(Collectors.toSet());
    }
}
