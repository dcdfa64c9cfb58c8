package io.clusterboost.benchmarks.throughput;

import io.clusterboost.benchmarks.Contender;
import io.clusterboost.benchmarks.Options;
import io.clusterboost.test.Application;
import io.clusterboost.test.DatabaseServer;
import io.clusterboost.test.Nodes;
import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;
import org.springframework.util.Assert;
import org.springframework.util.function.SingletonSupplier;

/** One durable PostgreSQL server with the input in it, and the ways to load that input. */
final class Arena implements AutoCloseable {

    private final DatabaseServer server = DatabaseServer.postgres()
            .durable()
            .setting("shared_buffers", "1GB")
            .setting("max_wal_size", "16GB")
            .setting("autovacuum", "off")
            .start();
    private final TestDatabase database = server.createDatabase();
    private final Options options;
    private final Input input;
    private final Nodes nodes;
    private final SingletonSupplier<Contender> ours;
    private final SingletonSupplier<Contender> stock;

    Arena(Options options) throws IOException {
        this.options = options;
        this.input = new Input(database, rows());
        new ResourceDatabasePopulator(new ClassPathResource("org/springframework/batch/core/schema-postgresql.sql"))
                .execute(database.dataSource());
        Application ourApplication = application(OurApplication.class)
                .withJvmOptions(options.list("our-jvm", "").toArray(String[]::new))
                .withArguments("--spring.batch.job.enabled=false");
        this.nodes = Nodes.of(ourApplication).keepingLogsIn(Path.of("benchmarks/target/logs"));
        this.ours = SingletonSupplier.of(() -> new Contender(nodes.start()));
        this.stock = SingletonSupplier.of(() -> new Contender(nodes.start(application(StockApplication.class)
                .withJvmOptions(
                        options.list("stock-jvm", "-XX:+UseParallelGC,-Xms2g").toArray(String[]::new)))));
    }

    int rows() {
        return options.number("rows", 2_000_000);
    }

    Supplier<Duration> ours(String work) {
        return input.checked(Payment.FEE, ours.obtain().runWith("work=" + work));
    }

    /** Ours in a process of its own with one property set, to see whether a default is well chosen. */
    Supplier<Duration> oursWith(String property, String work) {
        return input.checked(Payment.FEE, new Contender(nodes.start("--" + property)).runWith("work=" + work));
    }

    /** Checks that the faulty rows are the rejects and that the rest are the target. */
    Supplier<Duration> oursWithRejects() {
        Supplier<Duration> run = input.checked(
                Payment.FEE,
                "id % " + Payment.FAULTY_EVERY + " <> 0",
                ours.obtain().runWith("work=rejects"));
        return () -> {
            Duration time = run.get();
            int rejects = new JdbcTemplate(database.dataSource()).update("delete from cb_reject");
            Assert.state(rejects == rows() / Payment.FAULTY_EVERY, () -> "There were " + rejects + " rejects");
            return time;
        };
    }

    /** Stock Spring Batch, tuned by options that {@link StockJob} and {@link StockApplication} read. */
    Supplier<Duration> stock(String tuning) {
        input.cutInto(Options.parse(List.of(tuning.split(" "))).number("parts", 0));
        return input.checked(Payment.FEE, stock.obtain().runWith(tuning + " rows=" + rows()));
    }

    /** One session for each core, each with one statement. No row leaves the server, and none is processed. */
    Supplier<Duration> databaseAlone(String work) {
        List<String> statements = input.cutInto(Runtime.getRuntime().availableProcessors()).stream()
                .map(part -> work.equals("csv")
                        ? "copy target from '" + part.fileIn(input.folder()) + "' (format csv)"
                        : "insert into target select * from source where " + part.condition())
                .toList();
        return input.checked(BigDecimal.ZERO, () -> {
            long started = System.nanoTime();
            statements.stream()
                    .map(sql ->
                            CompletableFuture.runAsync(() -> database.execute(sql), task -> new Thread(task).start()))
                    .toList()
                    .forEach(CompletableFuture::join);
            return Duration.ofNanos(System.nanoTime() - started);
        });
    }

    private Application application(Class<?> main) {
        return Application.of(main)
                .withJvmDefaults()
                .withDatabase(database)
                .withArguments("--folder=" + input.folder());
    }

    @Override
    public void close() throws IOException {
        try (server;
                input;
                nodes) {
            // An orderly end lets a flight recording be written.
            nodes.alive().forEach(node -> {
                node.terminate();
                node.awaitExit();
            });
        }
    }
}
