package io.clusterboost.scheduler;

import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Chooses one node of the application as its leader. A leadership is a lease: it ends by the holder's own clock before
 * the store gives it to another node, so a leader that is cut off or frozen never goes on believing in it.
 */
public interface LeaderElection {

    /** This node's key in {@link #getParticipants()}. */
    String getNodeName();

    /**
     * The term of this node's leadership, or empty while it does not lead. Each leadership has a higher term than all
     * before it, so the term serves as a fencing token. Answers from memory.
     */
    OptionalLong getTerm();

    default boolean isLeader() {
        return getTerm().isPresent();
    }

    /** Whether this node still leads in that term. Once false, it stays false. */
    default boolean holds(long term) {
        return getTerm().equals(OptionalLong.of(term));
    }

    /** Lets another node lead, and stays a candidate. A lone node is elected again; a follower does nothing. */
    void relinquishLeadership();

    /** Every live node by name, with true for the leader. Asks the store. */
    Map<String, Boolean> getParticipants();

    /**
     * The schedules whose fires are claimed in this election's store. Under Boot, an election without one has them
     * claimed in the application's database. With neither, tasks are gated by leadership alone: nothing is caught up
     * after a failover, and a pause holds on one node only.
     */
    default Optional<ClusterSchedules> getSchedules() {
        return Optional.empty();
    }
}
