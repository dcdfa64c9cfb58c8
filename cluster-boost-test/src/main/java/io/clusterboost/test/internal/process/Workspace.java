package io.clusterboost.test.internal.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A temporary folder and the processes started for it. A small shell process outlives this JVM just long enough to end
 * and remove them, so nothing is left behind even after {@code kill -9}. Thread-safe.
 */
public final class Workspace implements AutoCloseable {

    private final Path folder;
    private final Process janitor;
    private final Writer toJanitor;
    private final Map<Process, Signal> live = new LinkedHashMap<>();
    private boolean closed;

    public Workspace(String name) {
        try (InputStream script = Objects.requireNonNull(Workspace.class.getResourceAsStream("janitor.sh"))) {
            folder = Files.createTempDirectory("cluster-boost-" + name + "-");
            janitor = new ProcessBuilder(
                            "sh", "-c", new String(script.readAllBytes(), UTF_8), "janitor", folder.toString())
                    .redirectErrorStream(true)
                    .redirectOutput(Redirect.DISCARD)
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        toJanitor = janitor.outputWriter(UTF_8);
    }

    public Path folder() {
        return folder;
    }

    public Path write(String name, String text) {
        try {
            return Files.writeString(folder.resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Starts a process that gets {@code lastSignal} if it is still alive when the workspace ends. */
    public synchronized Process start(ProcessBuilder command, Signal lastSignal) {
        if (closed) {
            throw new IllegalStateException("Already closed");
        }
        try {
            Process process = command.start();
            live.put(process, lastSignal);
            tellJanitor();
            // The id of a process that has ended may be given to a stranger.
            var unused = process.onExit().thenAccept(this::forget);
            return process;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs a command in the folder to its end, and fails with its output unless it succeeds. */
    public void run(List<String> command) {
        Path output = write("command.log", "");
        if (start(inFolder(command, output), Signal.KILL).onExit().join().exitValue() != 0) {
            throw new IllegalStateException(command + " failed:\n" + read(output));
        }
    }

    public ProcessBuilder inFolder(List<String> command, Path log) {
        return new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(log.toFile()));
    }

    /** Reads output that may still be growing, and so may end in half a character. */
    public static String read(Path log) {
        try {
            return new String(Files.readAllBytes(log), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private synchronized void forget(Process process) {
        live.remove(process);
        if (!closed) {
            tellJanitor();
        }
    }

    private void tellJanitor() {
        try {
            toJanitor.write(live.entrySet().stream()
                    .map(entry -> entry.getValue() + ":" + entry.getKey().pid())
                    .collect(joining(" ", "", "\n")));
            toJanitor.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            try {
                toJanitor.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        janitor.onExit().join();
    }
}
