package io.clusterboost.harness;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Measured values by name. Each is printed as it comes, since it may have taken many seconds. */
public final class Samples {

    private final Map<String, List<Double>> values = new LinkedHashMap<>();

    public static double secondsSince(Instant start) {
        return Stopwatch.seconds(Duration.between(start, Instant.now()));
    }

    public void addTimeSince(Instant start, String name) {
        add(name, secondsSince(start));
    }

    public void add(String name, double value) {
        values.computeIfAbsent(name, unused -> new ArrayList<>()).add(value);
        System.out.printf(Locale.ROOT, "  %s: %.2f%n", name, value);
    }

    public void print(String unit) {
        Table table = new Table(unit, "samples", "least", "median", "most");
        values.forEach((name, measured) -> {
            Spread spread = Spread.of(measured);
            table.row(name, spread.count(), spread.least(), spread.median(), spread.most());
        });
        table.print();
    }
}
