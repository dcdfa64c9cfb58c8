package io.clusterboost.ignite.internal.store;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;

/**
 * The partitions of a repository that restarted nodes are filling again from their copies. The repository is whole when
 * each has been filled and every node that may have a newer copy is back. It does no I/O, and is not thread-safe.
 */
final class MissingPartitions {

    /** Stands for a node that nobody remembers, and so never comes back. */
    static final UUID UNKNOWN = new UUID(0, 0);

    private static final long EMPTY = -1;

    /** How new the copy is that each partition has been filled from. */
    private final Map<Integer, Long> ranks = new HashMap<>();

    private final Map<Integer, UUID> lastPrimaries = new HashMap<>();
    private final Set<UUID> awaited = new HashSet<>();
    private final Set<UUID> returned = new HashSet<>();

    /** For a partition that the remaining nodes have seen getting lost. */
    void add(int partition, UUID lastPrimary) {
        ranks.put(partition, EMPTY);
        lastPrimaries.put(partition, lastPrimary);
        awaited.add(lastPrimary);
    }

    /** For a cluster that has begun anew. */
    void addAll(int partitions) {
        IntStream.range(0, partitions).forEach(partition -> ranks.put(partition, EMPTY));
    }

    void await(Set<UUID> nodes) {
        awaited.addAll(nodes);
    }

    boolean wants(int partition, UUID holder, long rank) {
        Long present = ranks.get(partition);
        return present != null && rankOf(partition, holder, rank) > present;
    }

    boolean isFilled(int partition) {
        return ranks.getOrDefault(partition, EMPTY) != EMPTY;
    }

    void filled(int partition, UUID holder, long rank) {
        ranks.put(partition, rankOf(partition, holder, rank));
    }

    void returned(UUID node) {
        returned.add(node);
    }

    boolean isWhole() {
        return !ranks.containsValue(EMPTY) && returned.containsAll(awaited);
    }

    private long rankOf(int partition, UUID holder, long rank) {
        return holder.equals(lastPrimaries.get(partition)) ? Long.MAX_VALUE : rank;
    }
}
