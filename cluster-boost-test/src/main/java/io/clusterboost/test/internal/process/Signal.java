package io.clusterboost.test.internal.process;

import java.io.IOException;
import java.io.UncheckedIOException;

/** The POSIX signals that the kit sends. Java has calls for only two of them. */
public enum Signal {
    INT,
    QUIT,
    TERM,
    KILL,
    STOP,
    CONT;

    public void send(Process process) {
        if (!process.isAlive()) {
            return;
        }
        try {
            new ProcessBuilder("sh", "-c", "kill -s " + this + " " + process.pid())
                    .start()
                    .onExit()
                    .join();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
