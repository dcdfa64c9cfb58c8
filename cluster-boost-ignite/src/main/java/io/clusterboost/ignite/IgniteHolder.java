package io.clusterboost.ignite;

import org.apache.ignite.Ignite;

/**
 * The way to this node's Ignite. The instance is replaced when a split heals, so ask for it each time and keep neither
 * it nor its caches.
 */
public interface IgniteHolder {

    /** Waits while Ignite starts or restarts, for at most {@code cluster.startup-timeout} or half a minute. */
    Ignite get();
}
