package io.clusterboost.test.internal.process;

import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A server process that can be stopped and started again. Thread-safe. */
public final class Daemon {

    private final Workspace workspace;
    private final List<String> command;
    private final Signal lastSignal;
    private final Path log;
    private @Nullable Process process;

    public Daemon(Workspace workspace, List<String> command, Signal lastSignal) {
        this.workspace = workspace;
        this.command = command;
        this.lastSignal = lastSignal;
        this.log = workspace.write("server.log", "");
    }

    public synchronized void start(BooleanSupplier ready) {
        if (isRunning()) {
            throw new IllegalStateException("The server is already running");
        }
        Process started = workspace.start(workspace.inFolder(command, log), lastSignal);
        process = started;
        Wait.until(() -> !started.isAlive() || ready.getAsBoolean(), () -> "the server takes no connection:\n" + log());
        if (!started.isAlive()) {
            throw new IllegalStateException("The server did not start:\n" + log());
        }
    }

    public synchronized void stop(Signal signal) {
        if (process != null) {
            signal.send(process);
            Wait.until(() -> !isRunning(), () -> "the server is still running:\n" + log());
        }
    }

    public synchronized boolean isRunning() {
        return process != null && process.isAlive();
    }

    public String log() {
        return Workspace.read(log);
    }
}
