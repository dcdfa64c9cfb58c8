package io.clusterboost.ignite;

import java.util.Optional;
import org.springframework.beans.factory.ObjectProvider;

/** Whether this node is in the cluster at this moment. */
record Standing(
        Readiness readiness, Topology topology, Healer healer, PauseWatch pauses, ObjectProvider<NodeLeases> leases) {

    /** Why it is outside; empty if it is in. */
    Optional<String> problem() {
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
