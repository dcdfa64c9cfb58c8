package io.clusterboost.scheduler.internal.election;

import io.clusterboost.scheduler.internal.store.FireStore;
import io.clusterboost.scheduler.internal.store.NodeId;
import java.time.Duration;
import java.util.Optional;

/** What differs between elections: how one node wins, keeps and gives up the lease in one kind of store. */
public interface Contest {

    /** What a contest works with. {@code wake} asks for a round at once. */
    record Entrant(String election, NodeId node, Lease lease, Runnable wake) {}

    /** Fails for what no retry will mend. */
    default void prepare() {}

    /**
     * Shows that this node lives and, for a candidate, wins or renews the lease. Never called concurrently with itself
     * or {@link #resign()}.
     *
     * @return the time until the next round
     */
    Duration round(boolean candidate);

    /** Frees the lease in the store, after it has been revoked locally. */
    void resign();

    /** The node that leads, as the store has it. */
    Optional<NodeId> leader();

    FireStore store();

    /** Removes this node from the store, and frees the connections even if that fails. */
    void close();
}
