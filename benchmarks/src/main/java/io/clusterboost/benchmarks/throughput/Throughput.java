package io.clusterboost.benchmarks.throughput;

import io.clusterboost.benchmarks.Options;
import io.clusterboost.benchmarks.Race;
import io.clusterboost.metrics.BatchMetricsAutoConfiguration;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The commands of this package. docs/performance.md lists their options. */
public final class Throughput {

    /** The winners of {@link #tuneStock}. */
    private static final Map<String, String> BEST_STOCK = Map.of(
            "table", "reader=cursor parts=2 chunk=20000 step=chunk merged=1024 binary=false",
            "csv", "reader=tokenizer parts=2 chunk=20000 step=chunk merged=1024 binary=false");

    private static final Map<String, List<String>> CHANGES = Map.of(
            "table",
                    List.of(
                            "reader=paging",
                            "parts=3",
                            "chunk=5000",
                            "chunk=50000",
                            "step=tasklet",
                            "merged=128",
                            "merged=0",
                            "binary=true"),
            "csv", List.of("parts=3", "chunk=5000", "merged=128", "step=tasklet"));

    private Throughput() {}

    /** Ours with its defaults, the best stock set-up, and the database alone. */
    public static void compare(Options options) throws IOException {
        List<String> peers = options.list("peers", "stock,database");
        try (Arena arena = new Arena(options)) {
            for (String work : options.list("work", "table,csv")) {
                Race race = new Race(work + " to table", arena.rows()).enter("Cluster Boost", arena.ours(work));
                for (String property : options.list("variants", "")) {
                    race.enter("  with " + property, arena.oursWith(property, work));
                }
                if (peers.contains("stock")) {
                    race.enter("Stock Spring Batch, tuned", arena.stock(best(work)));
                }
                if (peers.contains("stock") && work.equals("csv")) {
                    race.enter("Stock, with String.split for a CSV parser", arena.stock(best(work) + " reader=split"));
                }
                if (peers.contains("database")) {
                    race.enter("PostgreSQL alone", arena.databaseAlone(work));
                }
                race.run(options);
            }
        }
    }

    /** The best stock set-up against its neighbours, each of which changes one thing. */
    public static void tuneStock(Options options) throws IOException {
        try (Arena arena = new Arena(options)) {
            for (String work : options.list("work", "table,csv")) {
                Race race = new Race(work + " to table", arena.rows())
                        .enter("Stock Spring Batch, tuned", arena.stock(best(work)));
                for (String change : options.list("changes", String.join(",", CHANGES.getOrDefault(work, List.of())))) {
                    race.enter("  with " + change, arena.stock(best(work) + " " + change));
                }
                race.run(options);
            }
        }
    }

    /** What it costs when the database refuses one row in a thousand. */
    public static void withRejects(Options options) throws IOException {
        try (Arena arena = new Arena(options)) {
            new Race("table to table", arena.rows())
                    .enter("No bad row", arena.ours("table"))
                    .enter("0.1% duplicate keys, set aside", arena.oursWithRejects())
                    .run(options);
        }
    }

    /** What the report, progress, meters and observations cost together. A small difference takes many rounds. */
    public static void costOfMetrics(Options given) throws IOException {
        Options options = given.withDefaults("rounds=15");
        String without = "spring.autoconfigure.exclude=" + BatchMetricsAutoConfiguration.class.getName()
                + ",org.springframework.boot.micrometer.observation.autoconfigure.ObservationAutoConfiguration";
        try (Arena arena = new Arena(options)) {
            for (String work : options.list("work", "table")) {
                new Race(work + " to table", arena.rows())
                        .enter("With metrics", arena.ours(work))
                        .enter("Without", arena.oursWith(without, work))
                        .run(options);
            }
        }
    }

    /** Far more rows than the heap holds. The process ends, and the command fails, if memory runs out. */
    public static void inSmallHeap(Options options) throws IOException {
        compare(options.withDefaults(
                "rows=20000000", "our-jvm=-Xmx256m,-XX:+ExitOnOutOfMemoryError", "peers=", "warmups=0", "rounds=1"));
    }

    private static String best(String work) {
        String tuning = BEST_STOCK.get(work);
        if (tuning == null) {
            throw new IllegalArgumentException("work must be among " + BEST_STOCK.keySet() + ", not " + work);
        }
        return tuning;
    }
}
