package io.clusterboost.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.test.Node;
import java.io.BufferedReader;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/** A process that stays warm between runs. Each contender has its own, so none inherits another's heap or profile. */
public final class Contender {

    /** In the contender's process: prepares a run, and returns the part that is timed. */
    @FunctionalInterface
    public interface Work {
        Timed prepare(Options options) throws Exception;
    }

    /** The work itself. It throws if it fails. */
    @FunctionalInterface
    public interface Timed {
        void run() throws Exception;
    }

    private final Node node;

    /** Waits until the process has started, so that its start-up slows nobody's run. */
    public Contender(Node node) {
        this.node = node;
        node.awaitOutput("contender ready");
    }

    /** One run with these {@code name=value} options, which hold no space. */
    public Supplier<Duration> runWith(String options) {
        return () -> {
            // Waiting on a socket costs the contender no time, as watching its output would.
            try (ServerSocket replies = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                replies.setSoTimeout(1000);
                node.send("reply=" + replies.getLocalPort() + " " + options);
                while (node.isAlive()) {
                    try (Socket reply = replies.accept()) {
                        return Duration.ofNanos(new DataInputStream(reply.getInputStream()).readLong());
                    } catch (SocketTimeoutException stillRunning) {
                        LoggerFactory.getLogger(Contender.class).trace("Still waiting for {}", node);
                    }
                }
                throw new IllegalStateException(node + " has ended:" + System.lineSeparator() + node.output());
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        };
    }

    /** The contender's side: does one run for each line of input, and ends the process if one fails. */
    public static void serve(Work work) {
        System.out.println("contender ready");
        try (BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8))) {
            for (String line = input.readLine(); line != null; line = input.readLine()) {
                Options options = Options.parse(List.of(line.strip().split(" +")));
                Timed timed = work.prepare(options);
                long started = System.nanoTime();
                timed.run();
                long nanos = System.nanoTime() - started;
                try (Socket reply = new Socket(InetAddress.getLoopbackAddress(), options.number("reply", 0))) {
                    new DataOutputStream(reply.getOutputStream()).writeLong(nanos);
                }
            }
        } catch (Exception failure) {
            LoggerFactory.getLogger(Contender.class).error("A run failed", failure);
            System.exit(1);
        }
    }
}
