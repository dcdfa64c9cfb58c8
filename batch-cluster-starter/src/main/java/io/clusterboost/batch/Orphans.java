package io.clusterboost.batch;

import io.clusterboost.ignite.NodeLease;
import io.clusterboost.ignite.NodeLeases;
import java.time.Duration;
import java.util.Optional;

/** Tells whether an owner row still has someone behind it. */
record Orphans(Ownership ownership, NodeLeases leases) {

    /** Longer than any window for resuming, for a node whose lease is no longer on record. */
    private static final Duration UNKNOWN = Duration.ofDays(3650);

    /** How long ago the owner was last heard of, if it is gone. For this application's rows that name a node. */
    Optional<Duration> silenceOf(Owner owner) {
        if (leases.localId().equals(owner.nodeId())) {
            return ownership.holds(owner) ? Optional.empty() : Optional.of(Duration.ZERO);
        }
        Optional<NodeLease> lease = leaseOf(owner);
        return lease.isEmpty()
                ? Optional.of(UNKNOWN)
                : lease.filter(NodeLease::dead).map(NodeLease::sinceHeartbeat);
    }

    Optional<NodeLease> leaseOf(Owner owner) {
        return Optional.ofNullable(owner.nodeId()).flatMap(leases::find);
    }
}
