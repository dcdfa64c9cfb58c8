package io.clusterboost.test;

import io.clusterboost.test.internal.process.Signal;
import io.clusterboost.test.internal.process.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Starts nodes as processes, named {@code node1}, {@code node2} and so on through {@code cluster.node-name}. They are
 * killed when this is closed or the JVM ends, however it ends. Thread-safe.
 */
public final class Nodes implements AutoCloseable {

    private final Application application;
    private final Workspace workspace = new Workspace("nodes");
    private final List<Node> started = new ArrayList<>();
    private Path logs = workspace.folder();
    private @Nullable Network network;

    private Nodes(Application application) {
        this.application = application;
    }

    public static Nodes of(Application application) {
        return new Nodes(application);
    }

    /** Nodes started from now on reach each other through proxies, so that they can be {@link Node#cut cut}. */
    public synchronized Nodes cuttable() {
        if (network == null) {
            network = new Network();
        }
        return this;
    }

    /** Nodes started from now on leave their output in this folder, as {@code node1.log} and so on. */
    public synchronized Nodes keepingLogsIn(Path folder) {
        logs = folder.toAbsolutePath();
        return this;
    }

    /** Starts several nodes at once, and does not wait for them. */
    public List<Node> start(int count, String... arguments) {
        return Stream.generate(() -> start(arguments)).limit(count).toList();
    }

    /** Starts a node with further arguments, and does not wait for it. */
    public Node start(String... arguments) {
        return start(application.withArguments(arguments));
    }

    /** Starts a node that differs from the rest in more than its arguments, and does not wait for it. */
    public synchronized Node start(Application variant) {
        int number = started.size() + 1;
        String name = Node.name(number);
        List<String> command = new ArrayList<>(variant.command(workspace));
        command.add("--cluster.node-name=" + name);
        if (network != null) {
            command.addAll(network.attach(number));
        }
        Path log = logs.resolve(name + ".log");
        try {
            Files.createDirectories(logs);
            Files.writeString(log, "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Node node = new Node(number, workspace.start(workspace.inFolder(command, log), Signal.KILL), log, network);
        started.add(node);
        return node;
    }

    /** Every node started so far, oldest first. */
    public synchronized List<Node> all() {
        return List.copyOf(started);
    }

    /** The nodes whose process exists, frozen or not, oldest first. */
    public List<Node> alive() {
        return all().stream().filter(Node::isAlive).toList();
    }

    @Override
    public synchronized void close() {
        started.forEach(Node::kill);
        if (network != null) {
            network.close();
        }
        workspace.close();
    }
}
