package io.clusterboost.batch.internal.work;

import io.clusterboost.steps.internal.cluster.Crew;
import io.clusterboost.steps.internal.cluster.Nodes;
import java.util.List;

/**
 * Carries work to other nodes, where it ends up at a {@link CrewHost} or a {@link StockHost}. A transport may be wrong
 * about who is there, since the database decides who may commit. No method blocks. Thread-safe.
 */
public interface Transport {

    /** The other nodes that take work by this transport. */
    List<Nodes.Peer> peers();

    /** Has a peer do the work. A stock partition is a crew of one, and heeds only the directive to stop. */
    Crew start(Nodes.Peer peer, Work work);
}
