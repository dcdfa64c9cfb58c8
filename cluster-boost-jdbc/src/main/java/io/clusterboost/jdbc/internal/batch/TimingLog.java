package io.clusterboost.jdbc.internal.batch;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sums up pages or chunks in constant memory: the first, the slowest, and a histogram of all. Not thread-safe. */
public final class TimingLog {

    public static final int FIRST_KEPT = 20;
    private static final int SLOWEST_KEPT = 3;

    /** One page or chunk. */
    public record Sample(long number, long records, long micros) {}

    /** What a log holds. The histogram counts by rounded microseconds. */
    public record Figures(
            long count, long micros, List<Sample> first, List<Sample> slowest, SortedMap<Long, Long> histogram) {

        /** Reads what {@link #summary} gave. */
        public static Figures of(Map<?, ?> summary) {
            SortedMap<Long, Long> histogram = new TreeMap<>();
            rows(summary.get("histogram")).forEach(row -> histogram.merge(row[0], row[1], Long::sum));
            return new Figures(
                    number(summary.get("count")),
                    number(summary.get("micros")),
                    samples(summary.get("first")),
                    samples(summary.get("slowest")),
                    histogram);
        }

        /** In the plain types that any execution context can store. */
        public Map<String, Object> summary() {
            return new HashMap<>(Map.of(
                    "count", count,
                    "micros", micros,
                    "first", plain(first.stream().map(Figures::row)),
                    "slowest", plain(slowest.stream().map(Figures::row)),
                    "histogram",
                            plain(histogram.entrySet().stream()
                                    .map(bucket -> List.of(bucket.getKey(), bucket.getValue())))));
        }

        private static List<Long> row(Sample sample) {
            return List.of(sample.number(), sample.records(), sample.micros());
        }

        private static List<List<Long>> plain(Stream<List<Long>> rows) {
            return rows.<List<Long>>map(ArrayList::new).collect(Collectors.toCollection(ArrayList::new));
        }

        private static List<Sample> samples(@Nullable Object stored) {
            return rows(stored).map(row -> new Sample(row[0], row[1], row[2])).toList();
        }

        private static Stream<long[]> rows(@Nullable Object stored) {
            return stored instanceof List<?> rows
                    ? rows.stream()
                            .map(row -> ((List<?>) row)
                                    .stream().mapToLong(Figures::number).toArray())
                    : Stream.empty();
        }

        private static long number(@Nullable Object stored) {
            return stored instanceof Number number ? number.longValue() : 0;
        }
    }

    private final LongUnaryOperator rounding;
    private final List<Sample> first = new ArrayList<>();
    private final List<Sample> slowest = new ArrayList<>();
    private final SortedMap<Long, Long> histogram = new TreeMap<>();
    private long count;
    private long totalMicros;

    /** A log whose histogram keeps two digits. */
    public TimingLog() {
        this(TimingLog::twoDigitsOf);
    }

    /** @param rounding gives the histogram's bucket for a time */
    public TimingLog(LongUnaryOperator rounding) {
        this.rounding = rounding;
    }

    public void add(long records, long micros) {
        List<Sample> sample = List.of(new Sample(++count, records, micros));
        totalMicros += micros;
        histogram.merge(rounding.applyAsLong(micros), 1L, Long::sum);
        keep(sample, sample);
    }

    /** Appends another log's samples, numbered on from here. */
    public void addAll(Figures later) {
        keep(renumbered(later.first()), renumbered(later.slowest()));
        later.histogram().forEach((bucket, samples) -> histogram.merge(bucket, samples, Long::sum));
        count += later.count();
        totalMicros += later.micros();
    }

    public long count() {
        return count;
    }

    /** No copy, so use it before the log changes. */
    public Figures figures() {
        return new Figures(
                count,
                totalMicros,
                Collections.unmodifiableList(first),
                Collections.unmodifiableList(slowest),
                Collections.unmodifiableSortedMap(histogram));
    }

    private void keep(List<Sample> next, List<Sample> slow) {
        first.addAll(next.subList(0, Math.min(next.size(), FIRST_KEPT - first.size())));
        slowest.addAll(slow);
        slowest.sort(Comparator.comparingLong(Sample::micros).reversed());
        slowest.subList(Math.min(slowest.size(), SLOWEST_KEPT), slowest.size()).clear();
    }

    private List<Sample> renumbered(List<Sample> samples) {
        return samples.stream()
                .map(sample -> new Sample(count + sample.number(), sample.records(), sample.micros()))
                .toList();
    }

    private static long twoDigitsOf(long value) {
        long unit = 1;
        while (value / unit >= 100) {
            unit *= 10;
        }
        return (value + unit / 2) / unit * unit;
    }
}
