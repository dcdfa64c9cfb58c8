package io.clusterboost.test;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.test.internal.process.Signal;
import io.clusterboost.test.internal.process.Wait;
import io.clusterboost.test.internal.process.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One process of an application, and the faults that it can suffer. Waits give up after two minutes. Thread-safe. */
public final class Node {

    private static final int SHOWN_CHARACTERS = 6000;

    private final int number;
    private final Process process;
    private final Path log;
    private final @Nullable Network network;

    Node(int number, Process process, Path log, @Nullable Network network) {
        this.number = number;
        this.process = process;
        this.log = log;
        this.network = network;
    }

    static String name(int number) {
        return "node" + number;
    }

    public String name() {
        return name(number);
    }

    public long pid() {
        return process.pid();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    /** All that the node has written to standard output and standard error. */
    public String output() {
        return Workspace.read(log);
    }

    /** Waits for the first match in the whole output. Fails at once, with the last output, if the node ends first. */
    public MatchResult awaitOutput(String regex) {
        Pattern pattern = Pattern.compile(regex, Pattern.MULTILINE);
        Wait.until(() -> !isAlive() || pattern.matcher(output()).find(), () -> describe("has not printed " + regex));
        return pattern.matcher(output())
                .results()
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        describe("ended with " + process.exitValue() + " and never printed " + regex)));
    }

    /** Waits for the process to end, and returns its exit code. */
    public int awaitExit() {
        Wait.until(() -> !isAlive(), () -> describe("is still running"));
        return process.exitValue();
    }

    /** Writes a line to the node's standard input. */
    public synchronized void send(String line) {
        try {
            process.getOutputStream().write((line + "\n").getBytes(UTF_8));
            process.getOutputStream().flush();
        } catch (IOException e) {
            throw new UncheckedIOException(describe("takes no input"), e);
        }
    }

    /** SIGKILL. Returns when the process is gone. */
    public void kill() {
        process.toHandle().destroyForcibly();
        awaitExit();
    }

    /** SIGTERM. Returns at once, while the node shuts down. */
    public void terminate() {
        process.toHandle().destroy();
    }

    /** SIGSTOP: the node does nothing, while its connections stay open and its locks held. */
    public void freeze() {
        Signal.STOP.send(process);
    }

    /** SIGCONT. */
    public void thaw() {
        Signal.CONT.send(process);
    }

    /** Lets nothing pass between this node and the others. It still reaches the database. */
    public void cut() {
        network().cut(number);
    }

    public void repair() {
        network().repair(number);
    }

    private Network network() {
        if (network == null) {
            throw new IllegalStateException("To cut " + this + ", call Nodes.cuttable() before starting it");
        }
        return network;
    }

    private String describe(String problem) {
        String output = output();
        return this + " " + problem + ". Its last output:\n"
                + output.substring(Math.max(0, output.length() - SHOWN_CHARACTERS));
    }

    @Override
    public String toString() {
        return name();
    }
}
