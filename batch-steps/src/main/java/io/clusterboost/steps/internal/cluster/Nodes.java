package io.clusterboost.steps.internal.cluster;

import io.clusterboost.steps.spi.Assignment;
import java.util.List;
import java.util.Optional;

/** The nodes that a step can use, as this node sees them. */
public interface Nodes {

    /** Another node. */
    record Peer(String id, String name) {}

    /** This node's name, for reports. */
    String localName();

    /** This node's id, which changes after the others have declared it dead. */
    default String localId() {
        return localName();
    }

    /** False while the others might be declaring this node dead. */
    default boolean leaseHolds() {
        return true;
    }

    /** Why this node's settings keep it from working on the job. */
    default Optional<String> refusal(String jobName) {
        return Optional.empty();
    }

    /** The peers that can be given work now. Answers from memory. */
    default List<Peer> peers() {
        return List.of();
    }

    /** The names of live nodes that cannot be reached. May ask the database. */
    default List<String> unreachable() {
        return List.of();
    }

    /** Starts a crew on one of the {@link #peers}, without waiting for it. */
    default Crew start(Peer peer, Assignment assignment) {
        throw new IllegalArgumentException("Not a peer: " + peer);
    }
}
