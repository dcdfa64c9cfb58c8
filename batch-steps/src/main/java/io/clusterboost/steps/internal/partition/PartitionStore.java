package io.clusterboost.steps.internal.partition;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The partitions of one run of a step. Any call may fail after it has taken effect, or take effect after it has
 * failed; {@link #replace} is the one atomic operation that decides.
 */
public interface PartitionStore {

    Optional<Partition> find(int number);

    /** From one snapshot. */
    List<Partition> unfinished();

    /** The first few that workers of this epoch may take. */
    List<Partition> claimable(long epoch);

    int nextNumber();

    /** False if the number is taken; a transaction must then roll back. */
    boolean add(Partition partition);

    /** Stores the change if the row is still as expected. In a transaction the row stays locked to its end. */
    boolean replace(Partition expected, Partition next);

    /** Ends the transaction that holds the row, if the row is still as seen. */
    void endHolder(Partition seen);

    /** Takes back one death: the owner that was thought lost is alive. */
    void acquit(int number);

    /** Runs the work in the transaction that the step's writer joins. */
    <T> T inTransaction(Supplier<T> work);
}
