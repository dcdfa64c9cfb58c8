package io.clusterboost.benchmarks.throughput;

import io.clusterboost.benchmarks.input.InputSet;
import io.clusterboost.benchmarks.input.Part;
import io.clusterboost.benchmarks.input.Payment;
import io.clusterboost.benchmarks.input.Product;
import io.clusterboost.benchmarks.input.Rows;
import io.clusterboost.benchmarks.input.Shape;
import io.clusterboost.benchmarks.input.Work;
import io.clusterboost.harness.Contender;
import io.clusterboost.harness.Options;
import io.clusterboost.harness.Race;
import io.clusterboost.test.Application;
import io.clusterboost.test.DatabaseServer;
import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import io.clusterboost.test.TestDatabase;
import io.clusterboost.test.internal.http.S3Server;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;
import org.springframework.util.Assert;

/** One durable server, the contenders' processes, and races between them on one input after another. */
final class Arena implements AutoCloseable {

    final DatabaseServer server;
    final TestDatabase database;
    private final Product product;
    private final Options options;
    private final Nodes nodes;
    private final Map<List<String>, Contender> contenders = new HashMap<>();
    private TestDatabase route;
    private @Nullable Input input;

    Arena(Product product, Options options) {
        this.product = product;
        this.options = options;
        this.server = product.start();
        this.database = server.createDatabase();
        this.route = database;
        this.nodes = Nodes.of(Application.of(OurApplication.class)).keepingLogsIn(Path.of("target/logs"));
        new ResourceDatabasePopulator(new ClassPathResource(product.batchSchema())).execute(database.dataSource());
    }

    /** Replaces the input. */
    void fill(Shape shape, int rows) throws IOException {
        if (input != null) {
            input.close();
        }
        input = new Input(
                product,
                database,
                shape,
                InputSet.valueOf(options.text("set", "report").toUpperCase(Locale.ROOT)),
                rows);
    }

    /** Contenders from now on reach the database this way. */
    void reachThrough(TestDatabase otherRoute) {
        route = otherRoute;
    }

    Race race(String title, Work work) throws IOException {
        writeFile(work.from());
        return new Race(title + work, input().rows.count());
    }

    /** The input as one file, if this is a kind of file. */
    Path writeFile(Work.From from) throws IOException {
        if (from == Work.From.CSV) {
            input().writeWholeFile();
        }
        if (LineFiles.has(from)) {
            LineFiles.write(input().rows, from);
        }
        return input().rows.wholeFile(from);
    }

    /** With no properties, ours as it comes. Each set of properties has a process of its own. */
    Supplier<Duration> ours(Work work, String... properties) {
        return oursWith(work, "", properties);
    }

    Supplier<Duration> oursWith(Work work, String runOptions, String... properties) {
        Application application = Application.of(OurApplication.class)
                .withJvmDefaults()
                .withJvmOptions("-D" + S3Server.NO_METADATA + "=true")
                .withJvmOptions(jvmOptions("our-jvm", ""))
                .withArguments(properties);
        return enter(Stream.concat(Stream.of("ours"), Stream.of(properties)).toList(), application, work, runOptions);
    }

    /** Stock Spring Batch, tuned by options that {@link StockJob} and {@link StockApplication} read. */
    Supplier<Duration> stock(Work work, String tuning) {
        Options tuned = Options.parse(List.of(tuning.split(" ")));
        if (work.from() == Work.From.CSV) {
            input().rows.cutInto(tuned.number("parts", 1)).forEach(Part::file);
        }
        Application application = Application.of(StockApplication.class)
                .withJvmDefaults()
                .withJvmOptions(jvmOptions("stock-jvm", "-XX:+UseParallelGC,-Xms2g"));
        return enter(List.of(tuning.contains("=our") ? "our part in stock" : "stock"), application, work, tuning);
    }

    /** A peer from {@code verification/benchmarks/peers}, which has a class path of its own. */
    Supplier<Duration> peer(String name, Work work, String tuning) {
        Path jar = Path.of("peers", name, "target", name + ".jar");
        Assert.state(Files.exists(jar), () -> jar + " is missing. verification/run builds it.");
        List<Part> parts = input().rows.cutInto(Runtime.getRuntime().availableProcessors());
        String cuts = " fee=" + Payment.FEE + " conditions="
                + parts.stream().map(part -> part.condition().replace(" ", "_")).collect(Collectors.joining(","))
                + " files=" + parts.stream().map(part -> part.file().toString()).collect(Collectors.joining(","));
        return enter(
                List.of(name),
                Application.of(jar).withJvmDefaults().withJvmOptions("-XX:+UseParallelGC", "-Xms2g"),
                work,
                tuning + cuts);
    }

    Supplier<Duration> databaseAlone(Work work) {
        return unprocessed(work, () -> new Ceiling(product, database, input()).time(work));
    }

    /** The least that it takes to bring every row out of the database and back, by the contenders' route. */
    Supplier<Duration> pipes(Work work) {
        return unprocessed(work, new CopyTools(route, "source", route, rows())::pipes);
    }

    /** A run that has no processor, with its checks. */
    Supplier<Duration> unprocessed(Work work, Supplier<Duration> run) {
        return input().checked(work, BigDecimal.ZERO, run);
    }

    /** A second database on the server, whose table {@code target} holds the input. */
    TestDatabase anotherWithTheInput() {
        TestDatabase other = server.createDatabase();
        other.execute("create table target" + input().columns());
        rows().cutInto(Input.SESSIONS).forEach(part -> other.execute(product.load("target", part.file(), false)));
        other.execute(product.analyze("target"));
        return other;
    }

    Rows rows() {
        return input().rows;
    }

    private Supplier<Duration> enter(List<String> name, Application application, Work work, String tuning) {
        Contender contender = contenders.computeIfAbsent(
                Stream.concat(name.stream(), Stream.of(route.url())).toList(),
                unused -> new Contender(nodes.start(application.withDatabase(route))));
        String order = input().rows.asOptions() + " " + work.asOptions() + " " + tuning;
        return input().checked(work, work.hasProcessor() ? input().fee() : BigDecimal.ZERO, contender.runWith(order));
    }

    private String[] jvmOptions(String name, String otherwise) {
        return options.list(name, otherwise).toArray(String[]::new);
    }

    Input input() {
        return Objects.requireNonNull(input, "The arena has no input yet");
    }

    @Override
    public void close() throws IOException {
        Input last = input;
        try (server;
                last;
                nodes) {
            // An orderly end lets a flight recording be written.
            List<Node> alive = nodes.alive();
            alive.forEach(Node::terminate);
            alive.forEach(Node::awaitExit);
        }
    }

    /** The database alone, with a session for each core that runs this statement for its part. */
    Supplier<Duration> databaseAlone(Work work, Function<Part, String> statement) {
        return input().checked(work, BigDecimal.ZERO, () -> input().inEachPart(Input.SESSIONS, statement));
    }

    /** A cluster of this application, whose one job does the work with no processor. */
    Supplier<Duration> cluster(Work work, int size, Application application, String argument) {
        Application member = application
                .withJvmDefaults()
                .withDatabase(route)
                .withArguments(argument, "--cluster.enabled=true", "--cluster.expected-nodes=" + size);
        List<Node> started =
                Stream.generate(() -> nodes.start(member)).limit(size).toList();
        Contender manager = started.stream().map(Contender::new).toList().get(0);
        return input().checked(work, BigDecimal.ZERO, manager.runWith(work.asOptions()));
    }
}
