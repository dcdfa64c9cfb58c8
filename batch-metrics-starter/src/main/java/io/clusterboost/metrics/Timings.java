package io.clusterboost.metrics;

import java.util.List;
import java.util.Map;

/**
 * How long the pages, or the chunks, of a job took.
 *
 * @param first the first twenty
 * @param slowest the three slowest, the slowest first
 * @param percentileMicros {@code p50}, {@code p95} and {@code p99}, each within 10%; empty if there was none
 */
public record Timings(
        long count, long totalMicros, List<Sample> first, List<Sample> slowest, Map<String, Long> percentileMicros) {

    /**
     * One page or chunk.
     *
     * @param number counted from 1, through one partition or step after another
     */
    public record Sample(long number, long records, long micros) {}
}
