package io.clusterboost.examples.load.demo;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.util.Assert;
import org.springframework.util.FileSystemUtils;

/** The demo's node processes and their folder. Passes on what they print: warnings, an address and the job's report. */
final class DemoCluster implements AutoCloseable {

    private static final int RULES_IN_A_REPORT = 3;
    private static final List<String> QUICK_START =
            List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData");
    private static final List<String> QUIET = List.of(
            "--logging.pattern.console=%msg%n%nopex",
            "--logging.level.root=error",
            "--logging.level.io.clusterboost=error",
            "--logging.level.io.clusterboost.steps=warn",
            "--logging.level.io.clusterboost.batch=info",
            "--batch.metrics.progress=off");

    private final Path folder = Files.createTempDirectory("cluster-load-demo");
    private final List<Process> nodes = new ArrayList<>();
    private final AtomicInteger rules = new AtomicInteger();
    private final Path jar;
    private final Map<String, String> environment;
    private volatile String dashboard = "";
    private boolean stopped;

    DemoCluster(Path jar, Map<String, String> environment) throws IOException {
        this.jar = jar;
        this.environment = environment;
    }

    Path folder() {
        return folder;
    }

    synchronized Process start(String name, String... arguments) throws IOException {
        Assert.state(!stopped, "The demo was interrupted");
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(QUICK_START);
        command.addAll(List.of("-Djava.io.tmpdir=" + folder, "-jar", jar.toString(), "--cluster.node-name=" + name));
        command.addAll(QUIET);
        command.addAll(List.of(arguments));
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().putAll(environment);
        Process node = builder.start();
        nodes.add(node);
        Thread relay = new Thread(() -> relay(name, node), name + "-output");
        relay.setDaemon(true);
        relay.start();
        return node;
    }

    boolean hasReported() {
        return rules.get() >= RULES_IN_A_REPORT;
    }

    /** The line in which a node has told the dashboard's address. */
    String dashboard() {
        return dashboard;
    }

    private void relay(String name, Process node) {
        try (BufferedReader output = node.inputReader()) {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                boolean rule = line.startsWith("====");
                if (!line.isBlank() && !hasReported()) {
                    System.out.println(rule || rules.get() > 0 ? line : "  " + name + ": " + line);
                }
                if (line.startsWith("Dashboard at ")) {
                    dashboard = line;
                }
                if (rule) {
                    rules.incrementAndGet();
                }
            }
        } catch (IOException killed) {
            // Killing a process closes its output.
        }
    }

    synchronized void stopNodes() {
        stopped = true;
        nodes.forEach(Process::destroyForcibly);
        nodes.forEach(node -> node.onExit().join());
    }

    @Override
    public void close() {
        stopNodes();
        FileSystemUtils.deleteRecursively(folder.toFile());
    }
}
