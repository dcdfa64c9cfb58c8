package io.clusterboost.metrics.internal.timing;

import io.clusterboost.jobs.internal.progress.StepFigures;
import io.clusterboost.metrics.Timings;
import io.clusterboost.metrics.Timings.Sample;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sums up pages or chunks in constant memory. Its summary has the plain types that any execution context can store, in
 * the form in which our readers leave their pages there. Not thread-safe.
 */
public final class TimingLog {

    public static final int FIRST_KEPT = 20;
    private static final int SLOWEST_KEPT = 3;

    private final Map<Long, Long> countByMicros = new TreeMap<>();
    private List<Sample> first = List.of();
    private List<Sample> slowest = List.of();
    private long count;
    private long totalMicros;

    public void add(long records, long micros) {
        List<Sample> sample = List.of(new Sample(++count, records, micros));
        totalMicros += micros;
        countByMicros.merge(twoDigitsOf(micros), 1L, Long::sum);
        keep(sample, sample);
    }

    /** Appends what a summary holds, numbered on from here. */
    public void addAll(Map<?, ?> summary) {
        keep(samples(summary.get("first")), samples(summary.get("slowest")));
        rows(summary.get("histogram")).forEach(row -> countByMicros.merge(row[0], row[1], Long::sum));
        count += StepFigures.number(summary.get("count"));
        totalMicros += StepFigures.number(summary.get("micros"));
    }

    long count() {
        return count;
    }

    public Map<String, Object> summary() {
        return new HashMap<>(Map.of(
                "count", count,
                "micros", totalMicros,
                "first", plain(first.stream().map(TimingLog::row)),
                "slowest", plain(slowest.stream().map(TimingLog::row)),
                "histogram",
                        plain(countByMicros.entrySet().stream()
                                .map(bucket -> List.of(bucket.getKey(), bucket.getValue())))));
    }

    public Timings timings() {
        Map<String, Long> percentiles = new TreeMap<>();
        long seen = 0;
        for (Map.Entry<Long, Long> bucket : countByMicros.entrySet()) {
            seen += bucket.getValue();
            for (int percent : List.of(50, 95, 99)) {
                if (seen * 100 >= count * percent) {
                    // A bucket's value is rounded, and must not come out above the slowest that was seen.
                    percentiles.putIfAbsent(
                            "p" + percent,
                            Math.min(bucket.getKey(), slowest.get(0).micros()));
                }
            }
        }
        return new Timings(count, totalMicros, first, slowest, percentiles);
    }

    private void keep(List<Sample> next, List<Sample> slow) {
        first = Stream.concat(first.stream(), next.stream()).limit(FIRST_KEPT).toList();
        slowest = Stream.concat(slowest.stream(), slow.stream())
                .sorted(Comparator.comparingLong(Sample::micros).reversed())
                .limit(SLOWEST_KEPT)
                .toList();
    }

    private List<Sample> samples(@Nullable Object stored) {
        return rows(stored)
                .map(row -> new Sample(count + row[0], row[1], row[2]))
                .toList();
    }

    private static long twoDigitsOf(long value) {
        long unit = 1;
        while (value / unit >= 100) {
            unit *= 10;
        }
        return (value + unit / 2) / unit * unit;
    }

    private static List<Long> row(Sample sample) {
        return List.of(sample.number(), sample.records(), sample.micros());
    }

    private static List<List<Long>> plain(Stream<List<Long>> rows) {
        return rows.<List<Long>>map(ArrayList::new).collect(Collectors.toCollection(ArrayList::new));
    }

    private static Stream<long[]> rows(@Nullable Object stored) {
        return stored instanceof List<?> rows
                ? rows.stream()
                        .map(row -> ((List<?>) row)
                                .stream().mapToLong(StepFigures::number).toArray())
                : Stream.empty();
    }
}
