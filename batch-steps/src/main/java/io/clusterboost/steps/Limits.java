package io.clusterboost.steps;

import io.clusterboost.steps.internal.definition.CallOptions;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * How hard a parallel step may work, in the whole cluster. For rows and partitions, null means no limit.
 *
 * @param maxPartitions how many partitions run at once
 * @param maxCalls how many calls are in flight; null leaves that as the step and its job are set up
 * @param callsPerSecond how many calls start each second; null likewise
 */
public record Limits(
        @Nullable Double rowsPerSecond,
        @Nullable Integer maxPartitions,
        @Nullable Integer maxCalls,
        @Nullable Double callsPerSecond) {

    public Limits(@Nullable Double rowsPerSecond, @Nullable Integer maxPartitions) {
        this(rowsPerSecond, maxPartitions, null, null);
    }

    public Limits {
        requirePositive(rowsPerSecond, "rows per second");
        requirePositive(maxPartitions, "number of partitions");
        CallOptions.requireValid(maxCalls);
        requirePositive(callsPerSecond, "calls per second");
    }

    private static void requirePositive(@Nullable Number limit, String name) {
        Assert.isTrue(
                limit == null || (limit.doubleValue() > 0 && Double.isFinite(limit.doubleValue())),
                () -> "The " + name + " must be above 0, not " + limit);
    }
}
