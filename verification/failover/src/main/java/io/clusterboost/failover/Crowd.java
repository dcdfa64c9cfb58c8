package io.clusterboost.failover;

import static java.util.stream.Collectors.joining;

import io.clusterboost.test.Application;
import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.springframework.util.FileSystemUtils;

/** The nodes of one experiment, each with a console. Their logs stay in {@code target/runs/NAME}. */
public class Crowd implements AutoCloseable {

    static final int NODES = 3;

    private static final Pattern READY = Pattern.compile("^ready at (\\d+)\\.", Pattern.MULTILINE);

    private final Path folder;
    private final Application application;
    private final Nodes nodes;

    /** The function is given the experiment's folder, which is new and empty. */
    public Crowd(String name, Function<Path, Application> application) {
        this.folder = Path.of("target", "runs", name).toAbsolutePath();
        try {
            FileSystemUtils.deleteRecursively(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        this.application = application.apply(folder);
        this.nodes = Nodes.of(this.application).keepingLogsIn(folder);
    }

    Path folder() {
        return folder;
    }

    Application application() {
        return application;
    }

    /** Whether the nodes talk to each other, and not only to the database. */
    boolean nodesConnect() {
        return true;
    }

    public Nodes nodes() {
        return nodes;
    }

    /** Starts nodes until there are three, and returns them once they are one cluster. */
    List<Node> fill() {
        nodes.start(Math.max(0, NODES - nodes.alive().size()));
        return awaitOneCluster();
    }

    public List<Node> awaitOneCluster() {
        List<Node> alive = nodes.alive();
        alive.forEach(Crowd::awaitReady);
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
        nodes.close();
    }
}
