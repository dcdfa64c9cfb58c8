package io.clusterboost.jdbc.internal.nodes;

import java.time.Duration;
import java.util.List;

/**
 * Decides whose lease has run out. It does no I/O, and all its times are nanoseconds on this node's monotonic clock.
 *
 * <p>A node is overdue when the database's clock says so, and this node has also watched its heartbeat stand still for
 * a whole lease while its own heartbeats kept succeeding. So an outage, a stall or a jump of the database's clock
 * kills nobody, and a holder that counts from before it asked always gives up first. Not thread-safe.
 */
final class LeaseJudge {

    private record Beat(String node, long at) {
        Beat(NodeRow row) {
            this(row.id(), row.heartbeatAt());
        }
    }

    private final Silences<Beat> silences;

    LeaseJudge(Duration lease) {
        this.silences = new Silences<>(lease.dividedBy(2));
    }

    void heartbeatFailed() {
        silences.forget();
    }

    /**
     * Takes in one successful heartbeat, and returns the nodes to declare dead.
     *
     * @param asked before this node's renewal was sent
     * @param read after the rows, which were read after the renewal, had arrived
     */
    List<NodeRow> overdue(long asked, long read, List<NodeRow> others) {
        silences.look(asked, read, others.stream().map(Beat::new).toList());
        return others.stream()
                .filter(row -> row.isOverdue() && millisLeft(row) <= 0)
                .toList();
    }

    /** The pause before the next heartbeat, cut short where a silent node's lease ends sooner. */
    Duration pause(Duration usual, List<NodeRow> others) {
        return Duration.ofMillis(others.stream()
                .filter(row -> !silences.of(new Beat(row)).isZero())
                .mapToLong(this::millisLeft)
                .filter(left -> left > 0)
                .reduce(usual.toMillis(), Math::min));
    }

    private long millisLeft(NodeRow row) {
        return row.leaseMillis() - silences.of(new Beat(row)).toMillis();
    }
}
