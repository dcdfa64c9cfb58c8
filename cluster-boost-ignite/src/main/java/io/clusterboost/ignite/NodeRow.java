package io.clusterboost.ignite;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A row of the node table. Times are the database's, in milliseconds.
 *
 * @param port 0 until the node listens
 * @param readAt when the row was read
 */
record NodeRow(
        String id,
        String name,
        @Nullable String address,
        int port,
        String certificate,
        long startedAt,
        long heartbeatAt,
        long leaseMillis,
        boolean dead,
        long readAt) {

    ClusterNode node() {
        return new ClusterNode(id, name);
    }

    NodeLease lease() {
        return new NodeLease(id, name, dead, Duration.ofMillis(Math.max(0, readAt - heartbeatAt)));
    }

    boolean isOnTime() {
        return readAt - heartbeatAt < leaseMillis / 3;
    }

    boolean isOverdue() {
        return readAt - heartbeatAt >= leaseMillis;
    }
}
