package io.clusterboost.jdbc.internal.nodes;

import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A row of the node table. Times are the database's, in milliseconds.
 *
 * @param port 0 until the node listens
 * @param dead whether the node has shut down or was declared dead; a dead id never returns
 * @param readAt when the row was read
 * @param signature shows that a node with the cluster's secret wrote the id, address, port and certificate
 */
public record NodeRow(
        String id,
        String name,
        @Nullable String address,
        int port,
        String certificate,
        long startedAt,
        long heartbeatAt,
        long leaseMillis,
        boolean dead,
        long readAt,
        @Nullable String notes,
        @Nullable String signature) {

    /** What the node published under this name with its last heartbeat. */
    public Optional<String> note(String name) {
        return Notes.find(notes, name);
    }

    public Duration sinceHeartbeat() {
        return Duration.ofMillis(Math.max(0, readAt - heartbeatAt));
    }

    public boolean isOnTime() {
        return readAt - heartbeatAt < leaseMillis / 3;
    }

    public boolean isOverdue() {
        return readAt - heartbeatAt >= leaseMillis;
    }
}
