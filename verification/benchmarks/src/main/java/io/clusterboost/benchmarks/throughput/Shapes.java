package io.clusterboost.benchmarks.throughput;

import io.clusterboost.benchmarks.input.Product;
import io.clusterboost.benchmarks.input.Shape;
import io.clusterboost.benchmarks.input.Work;
import io.clusterboost.harness.Options;
import io.clusterboost.test.PgBouncer;
import io.clusterboost.test.TcpProxy;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The races that look for an input, a route or a size at which Cluster Boost is slower than stock. */
public final class Shapes {

    private static final Duration ROUND_TRIP = Duration.ofMillis(2);

    private Shapes() {}

    public static void ofRows(Options options) throws IOException {
        String all = Stream.of(Shape.values()).skip(1).map(Shape::name).collect(Collectors.joining(","));
        try (Arena arena = new Arena(Product.POSTGRESQL, options)) {
            for (String name : options.list("shapes", all)) {
                Shape shape = Shape.valueOf(name.toUpperCase(Locale.ROOT));
                int rows = options.number("rows", 500_000) / shape.weight;
                arena.fill(shape, rows);
                race(
                        arena,
                        shape.name().toLowerCase(Locale.ROOT),
                        " chunk=" + 20_000 / shape.weight,
                        options.withDefaults("peers=stock,pipes,database"));
            }
        }
    }

    public static void ofRoutes(Options options) throws IOException {
        try (Arena arena = new Arena(Product.POSTGRESQL, options);
                TcpProxy distant = TcpProxy.to(arena.server.address(), arena.server.port());
                PgBouncer bouncer = PgBouncer.inFrontOf(arena.server)) {
            arena.fill(Shape.PAYMENTS, options.number("rows", 500_000));
            distant.delay(ROUND_TRIP.dividedBy(2));
            List<String> routes = options.list("routes", "distant,pgbouncer");
            if (routes.contains("distant")) {
                arena.reachThrough(arena.database.through(distant.port()));
                race(
                        arena,
                        "2 ms away",
                        " parts=" + (Input.SESSIONS + 1),
                        options.withDefaults("peers=stock,pipes,database"));
            }
            if (routes.contains("pgbouncer")) {
                arena.reachThrough(bouncer.route(arena.database));
                race(arena, "behind PgBouncer", "", options);
            }
        }
    }

    public static void ofSizes(Options options) throws IOException {
        try (Arena arena = new Arena(Product.POSTGRESQL, options)) {
            for (String rows : options.list("rows", "200000,10000,100")) {
                arena.fill(Shape.PAYMENTS, Integer.parseInt(rows));
                race(arena, "size", "", options.withDefaults("warmups=5", "rounds=9"));
            }
        }
    }

    /** Far more rows than the heap holds. The process ends, and the command fails, if memory runs out. */
    public static void inSmallHeap(Options options) throws IOException {
        ofSizes(options.withDefaults(
                "rows=5000000,50000000",
                "our-jvm=-Xmx256m,-XX:+ExitOnOutOfMemoryError",
                "peers=",
                "warmups=0",
                "rounds=1"));
    }

    private static void race(Arena arena, String title, String stockChange, Options options) throws IOException {
        for (Work.From from : Throughput.sources(options)) {
            for (String to : options.list("to", "insert")) {
                Work work = new Work(from, Work.To.valueOf(to.toUpperCase(Locale.ROOT)));
                Throughput.race(
                        arena,
                        title + ", ",
                        work,
                        Tunings.best(Product.POSTGRESQL, work) + stockChange,
                        options.withDefaults("warmups=1", "rounds=3"));
            }
        }
    }
}
