package io.clusterboost.metrics;

import io.clusterboost.jdbc.internal.batch.TimingLog;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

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

    static Timings of(TimingLog.Figures log) {
        Map<String, Long> percentiles = new TreeMap<>();
        long seen = 0;
        for (Map.Entry<Long, Long> bucket : log.histogram().entrySet()) {
            seen += bucket.getValue();
            for (int percent : List.of(50, 95, 99)) {
                if (seen * 100 >= log.count() * percent) {
                    // A bucket's value is rounded, and must not come out above the slowest that was seen.
                    percentiles.putIfAbsent(
                            "p" + percent,
                            Math.min(bucket.getKey(), log.slowest().get(0).micros()));
                }
            }
        }
        return new Timings(log.count(), log.micros(), samples(log.first()), samples(log.slowest()), percentiles);
    }

    private static List<Sample> samples(List<TimingLog.Sample> logged) {
        return logged.stream()
                .map(each -> new Sample(each.number(), each.records(), each.micros()))
                .toList();
    }
}
