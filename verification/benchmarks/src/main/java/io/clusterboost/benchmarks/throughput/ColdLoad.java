package io.clusterboost.benchmarks.throughput;

import io.clusterboost.benchmarks.input.Product;
import io.clusterboost.benchmarks.input.Shape;
import io.clusterboost.benchmarks.input.Work;
import io.clusterboost.harness.Options;
import io.clusterboost.harness.Race;
import io.clusterboost.test.Application;
import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.springframework.util.Assert;

/**
 * The jar of {@code cluster-load}, started anew for each run, beside the library and stock in warm processes. Its time is
 * that of its job, and the time of its whole process is printed after the table.
 */
public final class ColdLoad {

    private static final Path JAR = Path.of("../../examples/cluster-load/target/cluster-load.jar");

    private ColdLoad() {}

    public static void race(Options given) throws IOException {
        Options options = given.withDefaults("warmups=1", "rounds=3");
        try (Arena arena = new Arena(Product.POSTGRESQL, options);
                Nodes nodes = Nodes.of(Application.of(JAR))) {
            arena.fill(Shape.PAYMENTS, options.number("rows", 6_000_000));
            for (Work.From from : Throughput.sources(options)) {
                Work work = new Work(from, from == Work.From.TABLE ? Work.To.COPY : Work.To.INSERT);
                List<Long> processMillis = new ArrayList<>();
                Race race = arena.race("", work)
                        .enter(Throughput.OURS + ", warm", arena.ours(work))
                        .enter("cluster-load, cold", cold(arena, nodes, work, processMillis));
                if (options.list("peers", "stock").contains("stock")) {
                    race.enter(
                            "Stock Spring Batch, tuned and warm",
                            arena.stock(work, Tunings.best(Product.POSTGRESQL, work)));
                }
                race.run(options);
                System.out.println("The whole cold process, in ms: " + processMillis);
            }
        }
    }

    private static Supplier<Duration> cold(Arena arena, Nodes nodes, Work work, List<Long> processMillis) {
        Application load = Application.of(JAR).withJvmDefaults().withDatabase(arena.database);
        Application command = work.from() == Work.From.TABLE
                ? load.withArguments("copy", "from=source", "to=target")
                : load.withArguments("csv", "file=" + arena.rows().wholeFile(), "table=target");
        return arena.input().checked(work, BigDecimal.ZERO, () -> {
            long started = System.nanoTime();
            Node node = nodes.start(command.withArguments("run=" + UUID.randomUUID()));
            Assert.state(node.awaitExit() == 0, node::output);
            processMillis.add(Duration.ofNanos(System.nanoTime() - started).toMillis());
            return Duration.ofMillis(
                    Long.parseLong(node.awaitOutput("Total Duration: +(\\d+)ms").group(1)));
        });
    }
}
