package io.clusterboost.steps;

import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * How hard a parallel step may work, in the whole cluster. Null means no limit.
 *
 * @param maxPartitions how many partitions run at once
 */
public record Limits(
        @Nullable Double rowsPerSecond, @Nullable Integer maxPartitions) {

    public Limits {
        Assert.isTrue(
                rowsPerSecond == null || (rowsPerSecond > 0 && Double.isFinite(rowsPerSecond)),
                () -> "The rows per second must be above 0, not " + rowsPerSecond);
        Assert.isTrue(
                maxPartitions == null || maxPartitions > 0,
                () -> "The number of partitions must be above 0, not " + maxPartitions);
    }
}
