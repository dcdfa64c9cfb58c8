package io.clusterboost.examples.load.demo;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.springframework.boot.system.ApplicationHome;

/** The story of the demo, from an empty folder to the verdict. */
public final class Demo {

    private static final int ROWS = 1_000_000;
    /** Holds a fast machine to ten seconds, so that the kills land while the job runs and can be watched. */
    private static final int ROWS_PER_SECOND = 100_000;

    private static final Duration PATIENCE = Duration.ofMinutes(5);
    private static final Duration POLL = Duration.ofMillis(100);

    private final DemoDatabase database;
    private final DemoCluster cluster;
    private final long deadline = System.nanoTime() + PATIENCE.toNanos();
    private long shownFifths;

    private Demo(DemoDatabase database, DemoCluster cluster) {
        this.database = database;
        this.cluster = cluster;
    }

    /**
     * Returns whether every row arrived once. All that it starts or writes goes when the JVM ends.
     *
     * @param keep whether to go on serving the dashboard afterwards, until the JVM is interrupted
     */
    public static boolean run(boolean keep) throws IOException, SQLException, InterruptedException {
        Path jar = requireNonNull(new ApplicationHome(Demo.class).getSource()).toPath();
        DemoDatabase database = new DemoDatabase();
        DemoCluster cluster = new DemoCluster(jar, database.environment());
        Runtime.getRuntime().addShutdownHook(new Thread(cluster::close));
        return new Demo(database, cluster).play(keep);
    }

    private boolean play(boolean keep) throws IOException, InterruptedException {
        say("Starting H2 and three nodes to load %s generated rows into a table with no key".formatted(grouped(ROWS)));
        Path file = cluster.folder().resolve("orders.csv");
        String pace = "--batch.jobs.csv.rows-per-second=" + ROWS_PER_SECOND;
        Process worker = cluster.start("node2", "node", pace);
        Process survivor =
                cluster.start("node3", "node", pace, "--spring.profiles.active=dashboard", "--server.port=0");
        Orders.generate(file, ROWS);
        Process manager =
                cluster.start("node1", "csv", "file=" + file, "table=orders", "--cluster.expected-nodes=3", pace);

        follow(() -> database.rows() >= ROWS / 3, manager, worker, survivor);
        kill(worker, "node2, a worker");
        follow(() -> database.rows() >= ROWS * 2 / 3, manager, survivor);
        kill(manager, "node1, the manager");
        follow(cluster::hasReported, survivor);
        if (!keep) {
            cluster.stopNodes();
        }

        Orders.Comparison result = Orders.compare(file, database.jdbc());
        say("Compared the table with the file: %s rows, missing %d, doubled %d, altered %d"
                .formatted(grouped(result.rows()), result.missing(), result.doubled(), result.altered()));
        if (keep) {
            say(cluster.dashboard() + " stays open until you press Ctrl-C");
            survivor.waitFor();
        } else {
            say("To keep the dashboard open after the load: mvn -q -Pdemo -Dkeep");
        }
        return result.isExact();
    }

    private void follow(BooleanSupplier reached, Process... needed) throws InterruptedException {
        while (!reached.getAsBoolean()) {
            if (!Stream.of(needed).allMatch(Process::isAlive) || System.nanoTime() - deadline > 0) {
                throw new IllegalStateException(
                        "The demo stopped after " + database.rows() + " rows: a node ended or hangs");
            }
            showProgress();
            Thread.sleep(POLL.toMillis());
        }
    }

    private void showProgress() {
        long rows = database.rows();
        int fifths = (int) (rows * 5 / ROWS);
        if (fifths > shownFifths && fifths < 5) {
            shownFifths = fifths;
            say("[%-20s] %s rows".formatted("#".repeat(fifths * 4), grouped(rows)));
        }
    }

    private void kill(Process node, String who) throws InterruptedException {
        node.destroyForcibly().waitFor();
        say("SIGKILL for %s, at %s rows".formatted(who, grouped(database.rows())));
    }

    private static String grouped(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    private static void say(String line) {
        System.out.println(line);
    }
}
