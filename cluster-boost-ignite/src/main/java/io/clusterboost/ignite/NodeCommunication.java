package io.clusterboost.ignite;

import io.clusterboost.ignite.internal.forming.Communication;
import io.clusterboost.ignite.internal.forming.NodeAddress;
import io.clusterboost.ignite.internal.members.PauseWatch;
import org.apache.ignite.spi.IgniteSpiConsistencyChecked;
import org.apache.ignite.spi.IgniteSpiMultipleInstancesSupport;

/** Gives {@link Communication} its name in release 0.1.0, as Ignite turns away a node whose class has another. */
@IgniteSpiMultipleInstancesSupport(true)
@IgniteSpiConsistencyChecked(optional = false)
final class NodeCommunication extends Communication {

    NodeCommunication(NodeAddress address, PauseWatch pauses) {
        super(address, pauses);
    }
}
