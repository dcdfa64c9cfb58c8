package io.clusterboost.ignite;

import io.clusterboost.ignite.internal.members.Topology;

/**
 * Hears that a node stops or resumes taking tasks, while it stays in Ignite to hand over its entries. Nodes of release 0.1.0 know this class by its name, so it must not be moved or renamed.
 */
@Unaudited
record Presence(Topology topology) implements ClusterTask<Presence.Notice, Boolean> {

    record Notice(String nodeId, boolean leaving) {}

    @Override
    public Boolean run(Notice notice) {
        topology.setLeaving(notice.nodeId(), notice.leaving());
        return true;
    }
}
