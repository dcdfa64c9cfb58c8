package io.clusterboost.failover;

import io.clusterboost.test.Node;
import java.time.Duration;
import java.util.List;

/** The jobs that a {@link Soak} disturbs. Its {@code toString} says where the current one stands. */
public interface Workload {

    /** Launches, checks and restarts as an operator would, on the nodes that can take a request. */
    void tend(List<Node> well);

    /** Hears of each fault as it falls. */
    default void noteFault() {}

    /** How long no row has been committed. */
    Duration standstill();

    int completed();

    /** Asked again and again once the faults are over, until the last work is done. */
    default boolean windDown() {
        return true;
    }

    /** Prints the result, and says whether it is sound. */
    boolean report();
}
