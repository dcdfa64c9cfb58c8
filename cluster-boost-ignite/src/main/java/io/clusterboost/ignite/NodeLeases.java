package io.clusterboost.ignite;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The nodes' leases in the shared database. The bean exists only where there is a data source. Thread-safe. */
public interface NodeLeases {

    /** This node's id. It survives a restart of Ignite, and is replaced only after this node was declared dead. */
    String localId();

    /** This node's name, from memory. */
    String localName();

    /** Whether this node's lease is valid by its own monotonic clock, so that nobody can have declared it dead. */
    boolean holds();

    /** Reads the lease of a node of this cluster from the database. A dead node's lease is kept for a day. */
    Optional<NodeLease> find(String id);

    /** Reads the leases of this cluster from the database, oldest first. */
    List<NodeLease> all();

    String clusterName();

    /** How long a heartbeat keeps a node alive. */
    Duration duration();
}
