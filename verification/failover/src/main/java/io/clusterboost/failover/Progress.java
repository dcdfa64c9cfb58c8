package io.clusterboost.failover;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The partitions of one run at one moment. */
record Progress(List<Partition> partitions) {

    /** A row of {@code cb_partition}. */
    record Partition(
            String state,
            long epoch,
            @Nullable String ownerNode,
            long readCount,
            long suspectUntil,
            @Nullable String nodeCounts) {

        boolean isHeldBy(String node) {
            return state.equals("RUNNING") && node.equals(ownerNode);
        }

        long rowsBy(String node) {
            return nodeCounts == null
                    ? 0
                    : List.of(nodeCounts.split("&", -1)).stream()
                            .filter(count -> count.startsWith(node + "="))
                            .mapToLong(count -> Long.parseLong(count.substring(node.length() + 1)))
                            .sum();
        }
    }

    long rows() {
        return partitions.stream().mapToLong(Partition::readCount).sum();
    }

    long rowsBy(String node) {
        return partitions.stream()
                .mapToLong(partition -> partition.rowsBy(node))
                .sum();
    }

    boolean anyHeldBy(String node) {
        return partitions.stream().anyMatch(partition -> partition.isHeldBy(node));
    }

    /** Whether a worker is still within the rows that its partition had under way when it last lost a node. */
    boolean anyOnProbation() {
        return partitions.stream()
                .anyMatch(partition ->
                        partition.state().equals("RUNNING") && partition.readCount() < partition.suspectUntil());
    }

    long held() {
        return partitions.stream()
                .filter(partition -> partition.state().equals("RUNNING"))
                .count();
    }

    /** The step execution that the least advanced of the unfinished partitions belongs to. */
    long epoch() {
        return partitions.stream()
                .filter(partition -> !partition.state().equals("DONE"))
                .mapToLong(Partition::epoch)
                .min()
                .orElse(0);
    }
}
