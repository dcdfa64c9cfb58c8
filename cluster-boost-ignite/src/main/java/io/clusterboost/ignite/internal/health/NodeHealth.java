package io.clusterboost.ignite.internal.health;

import io.clusterboost.ignite.NodeLeases;
import io.clusterboost.ignite.internal.forming.SplitHealer;
import io.clusterboost.ignite.internal.members.PauseWatch;
import io.clusterboost.ignite.internal.members.Readiness;
import io.clusterboost.ignite.internal.members.Topology;
import java.util.Optional;
import org.springframework.beans.factory.ObjectProvider;

/** Whether this node is in the cluster at this moment. */
public record NodeHealth(
        Readiness readiness,
        Topology topology,
        SplitHealer healer,
        PauseWatch pauses,
        ObjectProvider<NodeLeases> leases) {

    /** Why it is outside; empty if it is in. */
    public Optional<String> problem() {
        if (!readiness.isReady()) {
            return Optional.of("The node is starting or closing");
        }
        if (topology.view().ignite() == null) {
            return Optional.of("Ignite is restarting");
        }
        if (pauses.hasJustWoken() || pauses.isInDoubt()) {
            return Optional.of("The node has just woken from a freeze");
        }
        if (leases.stream().anyMatch(own -> !own.holds())) {
            return Optional.of("The node's lease has run out");
        }
        return healer.isOutside() ? Optional.of("The node is cut off from the rest of the cluster") : Optional.empty();
    }
}
