package io.clusterboost.failover;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Measured values by name, each printed as it comes. */
public final class Samples {

    private final Map<String, List<Double>> values = new LinkedHashMap<>();

    static double secondsSince(Instant start) {
        return Duration.between(start, Instant.now()).toMillis() / 1000.0;
    }

    public void addTimeSince(Instant start, String name) {
        add(name, secondsSince(start));
    }

    void add(String name, double value) {
        values.computeIfAbsent(name, unused -> new ArrayList<>()).add(value);
        System.out.printf("  %s: %.2f%n", name, value);
    }

    public void printSummary(String unit) {
        System.out.printf("%n%-50s %7s %7s %7s%n", unit, "samples", "median", "worst");
        values.forEach((name, measured) -> {
            List<Double> sorted = measured.stream().sorted().toList();
            int count = sorted.size();
            double median = (sorted.get((count - 1) / 2) + sorted.get(count / 2)) / 2;
            System.out.printf("%-50s %7d %7.2f %7.2f%n", name, count, median, sorted.get(count - 1));
        });
    }
}
