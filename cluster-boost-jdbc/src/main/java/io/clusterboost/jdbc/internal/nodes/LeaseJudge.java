package io.clusterboost.jdbc.internal.nodes;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Decides whose lease has run out. It does no I/O, and all its times are nanoseconds on this node's monotonic clock.
 *
 * <p>A node is overdue when the database's clock says so, and this node has also watched its heartbeat stand still for
 * a whole lease while its own heartbeats kept succeeding. So an outage, a stall or a jump of the database's clock
 * kills nobody, and a holder that counts from before it asked always gives up first. Not thread-safe.
 */
final class LeaseJudge {

    private record Sighting(long heartbeatAt, long since) {}

    private final long longestGap;
    private Map<String, Sighting> sightings = Map.of();
    private long lastAsked;

    LeaseJudge(Duration lease) {
        this.longestGap = lease.toNanos() / 2;
    }

    /** This node could not reach the database, so perhaps the others could not either. */
    void heartbeatFailed() {
        sightings = Map.of();
    }

    /**
     * Takes in one successful heartbeat, and returns the nodes to declare dead.
     *
     * @param asked before this node's renewal was sent
     * @param read after the rows, which were read after the renewal, had arrived
     */
    List<NodeRow> overdue(long asked, long read, List<NodeRow> others) {
        Map<String, Sighting> earlier = read - lastAsked > longestGap ? Map.of() : sightings;
        Map<String, Sighting> current = new HashMap<>();
        List<NodeRow> overdue = new ArrayList<>();
        for (NodeRow row : others) {
            Sighting sighting = earlier.get(row.id());
            if (sighting == null || sighting.heartbeatAt() != row.heartbeatAt()) {
                sighting = new Sighting(row.heartbeatAt(), read);
            }
            current.put(row.id(), sighting);
            if (row.isOverdue() && asked - sighting.since() >= TimeUnit.MILLISECONDS.toNanos(row.leaseMillis())) {
                overdue.add(row);
            }
        }
        sightings = current;
        lastAsked = asked;
        return overdue;
    }
}
