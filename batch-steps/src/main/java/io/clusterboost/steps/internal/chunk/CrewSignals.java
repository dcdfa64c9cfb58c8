package io.clusterboost.steps.internal.chunk;

/** What a worker asks its crew while it works. */
public interface CrewSignals {

    /** Whether to end at the next item. */
    boolean stopping();

    /** Whether the manager has asked for part of this partition; asking clears the request. */
    boolean splitWanted(int partition);

    /** Has the idle workers look for a partition now, and not at the manager's next round. */
    void wakeIdle();

    /** This worker's limit; 0 for none. */
    double rowsPerSecond();

    /** A monotonic clock that is cheap enough to read for every item, and some tens of milliseconds coarse. */
    long coarseNanos();

    /** Waits until this node is sure that it has not been declared dead; false if it has. */
    boolean confirmAlive();
}
