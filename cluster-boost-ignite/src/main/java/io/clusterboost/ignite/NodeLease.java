package io.clusterboost.ignite;

import java.time.Duration;

/**
 * A node's lease as the database has it.
 *
 * @param dead whether the node has shut down or was declared dead; a dead id never returns
 * @param sinceHeartbeat by the database's clock
 */
public record NodeLease(String id, String name, boolean dead, Duration sinceHeartbeat) {}
