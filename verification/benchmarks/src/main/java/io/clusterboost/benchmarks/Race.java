package io.clusterboost.benchmarks;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/** Runs contenders in turn, round after round and each round in another order, so that drift hits them alike. */
public final class Race {

    private record Lane(Supplier<Duration> run, List<Double> rates) {}

    private final String title;
    private final long rows;
    private final Map<String, Lane> lanes = new LinkedHashMap<>();

    public Race(String title, long rows) {
        this.title = title;
        this.rows = rows;
    }

    /** Adds a contender, which does the work once, checks the result and returns the time of the work alone. */
    public Race enter(String name, Supplier<Duration> run) {
        lanes.put(name, new Lane(run, new ArrayList<>()));
        return this;
    }

    /** Prints each contender's median and range, and how many times as fast as it the first contender is. */
    public void run(Options options) {
        int warmUps = options.number("warmups", 2);
        int rounds = options.number("rounds", 5);
        List<Lane> order = new ArrayList<>(lanes.values());
        for (int round = -warmUps; round < rounds; round++) {
            for (Lane lane : order) {
                Duration time = lane.run().get();
                if (round >= 0) {
                    lane.rates().add(rows * 1e9 / time.toNanos());
                }
            }
            Collections.rotate(order, 1);
        }
        print("%n%s: %,d rows, %d rounds after %d to warm up%n", title, rows, rounds, warmUps);
        print("%-46s %10s %23s %12s %10s%n", "rows/s", "median", "slowest - fastest", "first / this", "median ms");
        double first = median(lanes.values().iterator().next().rates());
        lanes.forEach((name, lane) -> print(
                "%-46s %,10.0f %,10.0f - %,10.0f %12.2f %,10.1f%n",
                name,
                median(lane.rates()),
                Collections.min(lane.rates()),
                Collections.max(lane.rates()),
                first / median(lane.rates()),
                rows * 1e3 / median(lane.rates())));
    }

    private static double median(List<Double> values) {
        List<Double> sorted = values.stream().sorted().toList();
        return (sorted.get(sorted.size() / 2) + sorted.get((sorted.size() - 1) / 2)) / 2;
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
    private static void print(String format, Object... values) {
        System.out.printf(Locale.ROOT, format, values);
    }
}
