package io.clusterboost.benchmarks.throughput;

import io.clusterboost.benchmarks.input.Product;
import io.clusterboost.benchmarks.input.Shape;
import io.clusterboost.benchmarks.input.Work;
import io.clusterboost.harness.Options;
import io.clusterboost.harness.Race;
import io.clusterboost.metrics.BatchMetricsAutoConfiguration;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** The races of the parallel step. docs/reference/performance.md lists their options. */
public final class Throughput {

    static final String OURS = "Cluster Boost";

    private Throughput() {}

    public static void load(Options options) throws IOException {
        compare(Product.POSTGRESQL, Work.To.INSERT, 0, options.withDefaults("rows=2000000"));
    }

    public static void ofOtherFormats(Options options) throws IOException {
        load(options.withDefaults("from=jsonl,fixed", "peers=stock"));
    }

    public static void inSmallChunks(Options options) throws IOException {
        compare(Product.POSTGRESQL, Work.To.INSERT, 10, options.withDefaults("rows=40000", "warmups=4"));
    }

    public static void onMariaDb(Options options) throws IOException {
        compare(Product.MARIADB, Work.To.INSERT, 0, options.withDefaults("rows=500000"));
    }

    /** What it costs when the database refuses one row in a thousand. */
    public static void withRejects(Options options) throws IOException {
        Work plain = new Work(Work.From.TABLE, Work.To.INSERT);
        Work faulty = new Work(Work.From.TABLE, Work.To.REJECTS);
        try (Arena arena = new Arena(Product.POSTGRESQL, options)) {
            arena.fill(Shape.PAYMENTS, options.number("rows", 1_000_000));
            arena.race("", plain)
                    .enter("No bad row", arena.ours(plain))
                    .enter("0.1% duplicate keys, set aside", arena.ours(faulty))
                    .enter("  with anyOrder()", arena.ours(faulty, "--step.any-order=true"))
                    .run(options);
        }
    }

    /** What the report, progress, meters and observations cost together. A small difference takes many rounds. */
    public static void costOfMetrics(Options options) throws IOException {
        String without = "--spring.autoconfigure.exclude=" + BatchMetricsAutoConfiguration.class.getName()
                + ",org.springframework.boot.micrometer.observation.autoconfigure.ObservationAutoConfiguration";
        Work work = new Work(Work.From.TABLE, Work.To.INSERT);
        try (Arena arena = new Arena(Product.POSTGRESQL, options)) {
            arena.fill(Shape.PAYMENTS, options.number("rows", 2_000_000));
            arena.race("", work)
                    .enter("With metrics", arena.ours(work))
                    .enter("Without", arena.ours(work, without))
                    .run(options.withDefaults("rounds=21"));
        }
    }

    /** What it costs an export to read one point in time. */
    public static void costOfSnapshot(Options options) throws IOException {
        Work work = new Work(Work.From.TABLE, Work.To.CSV);
        try (Arena arena = new Arena(Product.POSTGRESQL, options)) {
            arena.fill(Shape.PAYMENTS, options.number("rows", 1_000_000));
            arena.race("", work)
                    .enter("With a snapshot", arena.ours(work))
                    .enter("With live()", arena.ours(work, "--source.live=true"))
                    .run(options.withDefaults("rounds=21"));
        }
    }

    private static void compare(Product product, Work.To to, int fixedSize, Options options) throws IOException {
        try (Arena arena = new Arena(product, options)) {
            arena.fill(Shape.PAYMENTS, options.number("rows", 0));
            for (Work.From from : sources(options)) {
                Work work = new Work(from, to, fixedSize);
                race(arena, "", work, Tunings.best(product, work), options.withDefaults("peers=stock,database"));
            }
        }
    }

    static List<Work.From> sources(Options options) {
        return options.list("from", "table,csv").stream()
                .map(name -> Work.From.valueOf(name.toUpperCase(Locale.ROOT)))
                .toList();
    }

    /** Ours with its defaults against the peers, and against any variants and changes that the options name. */
    static void race(Arena arena, String title, Work work, String stockTuning, Options options) throws IOException {
        Race race = arena.race(title, work).enter(OURS, arena.ours(work));
        options.list("variants", "")
                .forEach(property -> race.enter("  with " + property, arena.ours(work, "--" + property)));
        for (String peer : options.list("peers", "stock")) {
            switch (peer) {
                case "stock" -> {
                    race.enter("Stock Spring Batch, tuned", arena.stock(work, stockTuning));
                    options.list("changes", "")
                            .forEach(change -> race.enter(
                                    "  with " + change,
                                    arena.stock(work, stockTuning + " " + change.replace('+', ' '))));
                }
                case "pipes" -> {
                    if (work.from() == Work.From.TABLE) {
                        race.enter("psql to psql, with no processor", arena.pipes(work));
                    }
                }
                case "database" -> race.enter("The database alone", arena.databaseAlone(work));
                default -> race.enter(peer, arena.peer(peer, work, "chunk=" + options.number("peer-chunk", 20_000)));
            }
        }
        race.run(options);
    }
}
