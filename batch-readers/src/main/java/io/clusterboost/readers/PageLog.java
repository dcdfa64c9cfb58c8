package io.clusterboost.readers;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Sums up any number of fetches in constant memory, small enough to commit with a checkpoint. Not thread-safe. */
public final class PageLog {

    /** The key in a step's execution context under which {@link #summary} is kept for the job's report. */
    public static final String CONTEXT_KEY = "clusterboost.pages";

    private static final int FIRST_KEPT = 20;
    private static final int SLOWEST_KEPT = 3;
    private static final double BUCKET_RATIO = 1.2;

    private record Fetch(long number, long rows, long micros) {}

    private final List<Fetch> first = new ArrayList<>();
    private final List<Fetch> slowest = new ArrayList<>();
    private final TreeMap<Integer, Long> buckets = new TreeMap<>();
    private long count;
    private long micros;

    /** Records one fetch. A fetch that found no row only proves the end of the input, and is not a page. */
    public PageLog add(int rows, long nanos) {
        if (rows > 0) {
            Fetch page = new Fetch(++count, rows, Math.max(1, nanos / 1000));
            micros += page.micros();
            buckets.merge((int) Math.round(Math.log((double) page.micros()) / Math.log(BUCKET_RATIO)), 1L, Long::sum);
            keep(List.of(page), List.of(page));
        }
        return this;
    }

    /** Appends another log's pages, numbered on from this one's. */
    public PageLog addAll(PageLog later) {
        keep(renumbered(later.first), renumbered(later.slowest));
        later.buckets.forEach((bucket, pages) -> buckets.merge(bucket, pages, Long::sum));
        count += later.count;
        micros += later.micros;
        return this;
    }

    /**
     * The figures in plain types: {@code count} and {@code micros} as numbers, {@code first} and {@code slowest} as
     * lists of page number, rows and microseconds, and {@code histogram} as lists of microseconds, within 10%, and
     * pages.
     */
    public Map<String, Object> summary() {
        Map<String, Object> summary = new HashMap<>(Map.of("count", count, "micros", micros));
        summary.put("histogram", histogram());
        summary.put("first", plain(first));
        summary.put("slowest", plain(slowest));
        return summary;
    }

    public String encode() {
        StringJoiner text = new StringJoiner(",").add(count + "," + micros + "," + first.size() + "," + slowest.size());
        first.forEach(page -> text.add(page.number() + "," + page.rows() + "," + page.micros()));
        slowest.forEach(page -> text.add(page.number() + "," + page.rows() + "," + page.micros()));
        buckets.forEach((bucket, pages) -> text.add(bucket + "," + pages));
        return text.toString();
    }

    /** The log that gave this text; an empty one for null. */
    public static PageLog decode(@Nullable String text) {
        PageLog log = new PageLog();
        if (text != null) {
            long[] n = Arrays.stream(text.split(",")).mapToLong(Long::parseLong).toArray();
            log.count = n[0];
            log.micros = n[1];
            int at = 4;
            for (int page = 0; page < n[2] + n[3]; page++, at += 3) {
                (page < n[2] ? log.first : log.slowest).add(new Fetch(n[at], n[at + 1], n[at + 2]));
            }
            for (; at < n.length; at += 2) {
                log.buckets.put((int) n[at], n[at + 1]);
            }
        }
        return log;
    }

    private void keep(List<Fetch> next, List<Fetch> slow) {
        first.addAll(next.subList(0, Math.min(next.size(), FIRST_KEPT - first.size())));
        slowest.addAll(slow);
        slowest.sort(Comparator.comparingLong(Fetch::micros).reversed());
        slowest.subList(Math.min(slowest.size(), SLOWEST_KEPT), slowest.size()).clear();
    }

    private List<Fetch> renumbered(List<Fetch> pages) {
        return pages.stream()
                .map(page -> new Fetch(page.number() + count, page.rows(), page.micros()))
                .toList();
    }

    private List<List<Long>> histogram() {
        List<List<Long>> histogram = new ArrayList<>();
        buckets.forEach((bucket, pages) ->
                histogram.add(new ArrayList<>(List.of(Math.round(Math.pow(BUCKET_RATIO, bucket)), pages))));
        return histogram;
    }

    private static List<List<Long>> plain(List<Fetch> pages) {
        List<List<Long>> plain = new ArrayList<>();
        pages.forEach(page -> plain.add(new ArrayList<>(List.of(page.number(), page.rows(), page.micros()))));
        return plain;
    }
}
