package io.clusterboost.steps.spi;

import java.util.List;

/**
 * What the manager wants of a crew now. Each one replaces the last, and makes idle workers look for a partition.
 *
 * @param workers how many workers may run, within the node's slots
 * @param rowsPerSecond the limit for each worker; 0 for none
 * @param split the partitions whose owners should give up part of their range
 * @param stop whether to end at the next chunk boundary
 */
public record Directive(int workers, double rowsPerSecond, List<Integer> split, boolean stop) {

    public static final Directive STOP = new Directive(0, 0, List.of(), true);
}
