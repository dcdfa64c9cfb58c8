package io.clusterboost.steps.internal.call;

import io.clusterboost.jobs.internal.progress.StageFigures;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Counts the calls of one stage, and their latencies in buckets that are a fifth apart. Not thread-safe. */
final class CallMeter {

    private static final String CALLS = "calls";
    private static final String RETRIES = "retries";
    private static final String MICROS = "micros";
    private static final double GROWTH = 1.19;
    private static final int BUCKETS = 130;

    private final long[] buckets = new long[BUCKETS];

    private long calls;
    private long retries;
    private long micros;
    private int inFlight;

    void started(boolean again) {
        inFlight++;
        retries += again ? 1 : 0;
    }

    void ended(long nanos) {
        inFlight--;
        calls++;
        micros += nanos / 1000;
        buckets[(int) Math.min(BUCKETS - 1, Math.round(Math.log(Math.max(1, nanos / 1e3)) / Math.log(GROWTH)))]++;
    }

    int inFlight() {
        return inFlight;
    }

    /** The counts since this was last asked, which can be added to those of other nodes. */
    Map<String, Long> take() {
        Map<String, Long> counts = new HashMap<>(Map.of(CALLS, calls, RETRIES, retries, MICROS, micros));
        for (int bucket = 0; bucket < BUCKETS; bucket++) {
            counts.put(String.valueOf(bucket), buckets[bucket]);
        }
        counts.values().removeIf(count -> count == 0);
        Arrays.fill(buckets, 0);
        calls = 0;
        retries = 0;
        micros = 0;
        return counts;
    }

    static StageFigures describe(String name, Map<String, Long> counts, int inFlight) {
        return new StageFigures(
                name,
                counts.getOrDefault(MICROS, 0L) / 1000,
                true,
                inFlight,
                counts.getOrDefault(CALLS, 0L),
                counts.getOrDefault(RETRIES, 0L),
                percentileMicros(counts, 0.5),
                percentileMicros(counts, 0.99));
    }

    private static long percentileMicros(Map<String, Long> counts, double part) {
        long left = (long) Math.ceil(part * (double) counts.getOrDefault(CALLS, 0L));
        int bucket = -1;
        while (left > 0 && bucket < BUCKETS) {
            left -= counts.getOrDefault(String.valueOf(++bucket), 0L);
        }
        return bucket < 0 ? 0 : Math.round(Math.pow(GROWTH, bucket));
    }
}
