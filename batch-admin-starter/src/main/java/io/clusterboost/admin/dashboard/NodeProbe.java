package io.clusterboost.admin.dashboard;

import io.clusterboost.ignite.ClusterJob;
import io.clusterboost.ignite.Unaudited;
import io.clusterboost.scheduler.LeaderElection;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;

/** What each node of a cluster runs when one of them is asked for the nodes. */
@Unaudited
public record NodeProbe(ObjectProvider<LeaderElection> election, LoadMeter meter)
        implements ClusterJob<NodeProbe.Answer> {

    /** A node's load, and its name in the election, which need not be its name in the cluster. */
    public record Answer(Load load, @Nullable String electionName) {}

    @Override
    public Answer run() {
        LeaderElection own = election.getIfUnique();
        return new Answer(meter.read(), own == null ? null : own.getNodeName());
    }
}
