package io.clusterboost.admin.internal.nodes;

import io.clusterboost.admin.dashboard.LoadMeter;
import io.clusterboost.scheduler.LeaderElection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The nodes of an application without a cluster. They cannot ask each other, so only this one's load is known. */
public record ElectionNodes(@Nullable LeaderElection election, LoadMeter meter) implements NodeSource {

    @Override
    public List<Node> nodes(Map<String, Boolean> participants) {
        String own = election == null ? "local" : election.getNodeName();
        Map<String, Boolean> all = new TreeMap<>(participants);
        all.putIfAbsent(own, false);
        return all.entrySet().stream()
                .map(node ->
                        describe(node.getKey(), node.getValue(), node.getKey().equals(own)))
                .toList();
    }

    private Node describe(String name, boolean leader, boolean local) {
        return new Node(name, name, Node.State.UP, leader, local, null, local ? meter.read() : null);
    }
}
