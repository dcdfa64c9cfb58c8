package io.clusterboost.steps;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * How hard a parallel step may work, in the whole cluster. Null means no limit.
 *
 * @param maxPartitions how many partitions run at once
 */
public record Limits(
        @Nullable Double rowsPerSecond, @Nullable Integer maxPartitions) {

    private static final String RATE = "rate";
    private static final String PARTITIONS = "partitions";

    public Limits {
        Assert.isTrue(
                rowsPerSecond == null || (rowsPerSecond > 0 && Double.isFinite(rowsPerSecond)),
                () -> "The rows per second must be above 0, not " + rowsPerSecond);
        Assert.isTrue(
                maxPartitions == null || maxPartitions > 0,
                () -> "The number of partitions must be above 0, not " + maxPartitions);
    }

    boolean any() {
        return rowsPerSecond != null || maxPartitions != null;
    }

    String encode() {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        values.put(RATE, rowsPerSecond);
        values.put(PARTITIONS, maxPartitions);
        return Pairs.encode(values);
    }

    static Limits decode(@Nullable String text) {
        Map<String, Double> values = Pairs.decode(text, Double::valueOf);
        Double partitions = values.get(PARTITIONS);
        return new Limits(values.get(RATE), partitions == null ? null : partitions.intValue());
    }
}
