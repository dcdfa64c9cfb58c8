package io.clusterboost.failover;

import static java.util.stream.Collectors.joining;

import io.clusterboost.failover.app.FailoverApplication;
import io.clusterboost.test.Application;
import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.springframework.util.FileSystemUtils;

/** The databases and the nodes of one experiment. The nodes' logs stay in {@code target/runs/NAME}. */
final class Rig implements AutoCloseable {

    static final int NODES = 3;

    private static final Pattern READY = Pattern.compile("^ready at (\\d+)\\.", Pattern.MULTILINE);

    private final Path folder;
    private final Databases databases;
    private final Application application;
    private final Nodes nodes;

    Rig(String name, Databases databases, UnaryOperator<TestDatabase> route) {
        this.folder = Path.of("target", "runs", name).toAbsolutePath();
        this.databases = databases;
        try {
            FileSystemUtils.deleteRecursively(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        this.application = plainApplication(databases, route)
                .withJvmOptions("-Xmx512m", "-XX:+ExitOnOutOfMemoryError")
                .archivedIn(
                        folder.resolve("archive"),
                        "--failover.only=0 " + newRun("framed", 100).startCommand());
        this.nodes = Nodes.of(application).keepingLogsIn(folder);
    }

    static Application plainApplication(Databases databases, UnaryOperator<TestDatabase> route) {
        return Application.of(FailoverApplication.class)
                .withArguments(
                        "--spring.main.keep-alive=true",
                        "--spring.main.banner-mode=off",
                        "--spring.batch.job.enabled=false",
                        "--batch.jobs.repeatable.resume=true")
                .withArguments(databases.arguments(route));
    }

    Databases databases() {
        return databases;
    }

    Application application() {
        return application;
    }

    Nodes nodes() {
        return nodes;
    }

    /** @param parameters for the application's {@code Pace}, each as {@code name=value} */
    Run newRun(String job, long rows, String... parameters) {
        return new Run(databases, folder, job, rows, parameters);
    }

    /** Starts nodes until there are three, and returns them once they are one cluster. */
    List<Node> fill() {
        nodes.start(Math.max(0, NODES - nodes.alive().size()));
        return awaitOneCluster();
    }

    List<Node> awaitOneCluster() {
        List<Node> alive = nodes.alive();
        alive.forEach(Rig::awaitReady);
        String everyone = alive.stream().map(Node::name).sorted().collect(joining(" "));
        Await.that("one cluster of " + everyone)
                .pollInterval(Duration.ofMillis(100))
                .until(() -> alive.stream().allMatch(node -> members(node).equals(everyone)));
        return alive;
    }

    static String members(Node node) {
        return Request.send(node, "members").reply();
    }

    /** Returns when the node's application had fully started. */
    static Instant awaitReady(Node node) {
        return Instant.ofEpochMilli(
                Long.parseLong(node.awaitOutput(READY.pattern()).group(1)));
    }

    static boolean isReady(Node node) {
        return node.isAlive() && READY.matcher(node.output()).find();
    }

    /** How often the nodes have printed this, the dead ones included. */
    long timesPrinted(String text) {
        return nodes.all().stream()
                .flatMap(node -> node.output().lines())
                .filter(line -> line.contains(text))
                .count();
    }

    @Override
    public void close() {
        try (databases) {
            nodes.close();
        }
    }
}
