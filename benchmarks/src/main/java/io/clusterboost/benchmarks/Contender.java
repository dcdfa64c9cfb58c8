package io.clusterboost.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.test.Node;
import java.io.BufferedReader;
import java.io.InputStreamReader;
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
    private int runs;

    /** Waits until the process has started, so that its start-up slows nobody's run. */
    public Contender(Node node) {
        this.node = node;
        node.awaitOutput("contender ready");
    }

    /** One run with these {@code name=value} options, which hold no space. */
    public Supplier<Duration> runWith(String options) {
        return () -> {
            node.send("run=" + ++runs + " " + options);
            return Duration.parse(
                    node.awaitOutput("run " + runs + " took (\\S+)\\R").group(1));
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
                Duration time = Duration.ofNanos(System.nanoTime() - started);
                System.out.println("run " + options.number("run", 0) + " took " + time);
            }
        } catch (Exception failure) {
            LoggerFactory.getLogger(Contender.class).error("A run failed", failure);
            System.exit(1);
        }
    }
}
