package io.clusterboost.harness;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Has contenders do the same work in turns, and compares each with the first. */
public final class Race {

    private final String title;
    private final long rows;
    private final Map<String, Supplier<Duration>> lanes = new LinkedHashMap<>();

    public Race(String title, long rows) {
        this.title = title;
        this.rows = rows;
    }

    /** Adds a contender, which does the work once, checks the result and returns the time of the work alone. */
    public Race enter(String name, Supplier<Duration> run) {
        lanes.put(name, run);
        return this;
    }

    public void run(Options options) {
        Rounds rounds = Rounds.of(options);
        Table table = table(rounds.inTurns(lanes));
        System.out.printf(Locale.ROOT, "%n%s: %,d rows, %s%n", title, rows, rounds);
        table.print();
    }

    Table table(Map<String, List<Duration>> times) {
        Table table = new Table("", "rows/s (slowest-fastest)", "median ms", "time / first's", "longer in a round by");
        List<Duration> first = times.values().iterator().next();
        times.forEach((name, own) -> table.row(
                name,
                Spread.of(
                        own.stream().map(time -> rows / Stopwatch.seconds(time)).toList()),
                1000 * medianSeconds(own),
                medianSeconds(own) / medianSeconds(first),
                longerBy(own, first)));
        return table;
    }

    private static double medianSeconds(List<Duration> times) {
        return Spread.of(times.stream().map(Stopwatch::seconds).toList()).median();
    }

    /** The mean with two standard errors. Drift cancels out within a round, so this shows smaller differences. */
    private static String longerBy(List<Duration> own, List<Duration> first) {
        Spread percent = Spread.of(IntStream.range(0, own.size())
                .mapToObj(round -> 100 * (Stopwatch.seconds(own.get(round)) / Stopwatch.seconds(first.get(round)) - 1))
                .toList());
        return percent.count() < 2
                ? ""
                : String.format(Locale.ROOT, "%.1f%% +- %.1f", percent.mean(), 2 * percent.standardError());
    }
}
