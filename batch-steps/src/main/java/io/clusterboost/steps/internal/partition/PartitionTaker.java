package io.clusterboost.steps.internal.partition;

import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Taking a partition: the one operation behind a claim, a retry, a takeover and a restart. It raises the token by
 * compare-and-set, so whatever an earlier holder still has under way either commits first or never.
 */
public final class PartitionTaker {

    /** A partition as it was just before it was taken, and after. */
    public record Taken(Partition before, Partition after) {}

    private final PartitionStore store;

    public PartitionTaker(PartitionStore store) {
        this.store = store;
    }

    /** Takes the partition for as long as it is eligible, ending the transaction of whoever holds its row. */
    public Optional<Taken> take(Partition seen, Predicate<Partition> eligible, UnaryOperator<Partition> change) {
        Optional<Partition> current = Optional.of(seen).filter(eligible);
        while (current.isPresent()) {
            Partition before = current.get();
            if (before.state() == Partition.State.RUNNING) {
                store.endHolder(before);
            }
            Partition after = change.apply(before);
            if (store.replace(before, after)) {
                return Optional.of(new Taken(before, after));
            }
            current = store.find(seen.number()).filter(eligible);
        }
        return Optional.empty();
    }

    /** Frees a partition whose worker is gone, unless someone else has it by now. */
    public Optional<Taken> evict(Partition seen, boolean workerLost) {
        WorkerId owner = seen.owner();
        return take(
                seen,
                now -> owner != null && now.isHeldBy(owner),
                now -> workerLost ? now.orphaned(now.epoch()) : now.freed(now.epoch()));
    }

    /** Moves every unfinished partition to this epoch, which shuts out the workers of all earlier ones. */
    public void adoptAll(long epoch) {
        // An old worker may split until its own partition is taken, so look again until nothing is left.
        boolean found = true;
        while (found) {
            found = false;
            for (Partition seen : store.unfinished()) {
                found |= seen.epoch() < epoch;
                take(
                        seen,
                        now -> now.state() != Partition.State.DONE && now.epoch() < epoch,
                        now -> now.state() == Partition.State.RUNNING ? now.orphaned(epoch) : now.freed(epoch));
            }
        }
    }
}
