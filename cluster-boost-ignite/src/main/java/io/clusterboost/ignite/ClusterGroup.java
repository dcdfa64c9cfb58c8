package io.clusterboost.ignite;

import io.clusterboost.ignite.internal.members.CoveringNodes;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The nodes that a call runs on.
 *
 * @param nodes node ids
 */
public record ClusterGroup(Set<String> nodes) {

    public ClusterGroup {
        nodes = nodes instanceof CoveringNodes ? nodes : Collections.unmodifiableSet(new LinkedHashSet<>(nodes));
    }

    public static ClusterGroup of(String... nodes) {
        return new ClusterGroup(new LinkedHashSet<>(List.of(nodes)));
    }

    public Set<String> getNodes() {
        return nodes;
    }
}
