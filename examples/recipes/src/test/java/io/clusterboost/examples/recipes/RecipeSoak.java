package io.clusterboost.examples.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.failover.Crowd;
import io.clusterboost.failover.Request;
import io.clusterboost.failover.Soak;
import io.clusterboost.failover.Workload;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.test.DatabaseServer;
import io.clusterboost.test.Node;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.springframework.batch.core.job.JobExecutionException;
import org.springframework.dao.DataAccessException;

/** Runs the five jobs in turn for the soak, and holds each outcome against an undisturbed run's. */
final class RecipeSoak implements Workload {

    private static final int ACCOUNTS = 3000;
    private static final Duration BETWEEN_REQUESTS = Duration.ofSeconds(10);

    private final Site site;
    private final Crowd crowd;
    private final Map<String, String> expected;
    private Instant requested = Instant.MIN;
    private Instant moved = Instant.now();
    private long rows;
    private int completed;
    private int executions;
    private int restartsByHand;
    private boolean compared;

    private RecipeSoak(Site site, Crowd crowd, Map<String, String> expected) {
        this.site = site;
        this.crowd = crowd;
        this.expected = expected;
    }

    static void run(Path folder, int faults, long seed) throws IOException, JobExecutionException {
        Soak soak = new Soak(faults, seed);
        try (DatabaseServer server = soak.server(DatabaseServer.postgres()).start()) {
            Map<String, String> expected =
                    new Site(server.createDatabase(), folder.resolve("calm"), ACCOUNTS).undisturbedOutcomes();
            Site site = new Site(server.createDatabase(), folder.resolve("soak"), ACCOUNTS);
            try (Crowd crowd = new Crowd("soak-" + seed, logs -> RecipeNode.at(site, 4000))) {
                soak.run(crowd, server, new RecipeSoak(site, crowd, expected));
            }
        }
    }

    @Override
    public void tend(List<Node> well) {
        try {
            advance(Sample.JOBS.get(completed % Sample.JOBS.size()), "run" + completed, well);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        } catch (DataAccessException failure) {
            // The pool may still hold a connection from before the database's restart.
            if (!SqlErrors.isTransient(failure)) {
                throw failure;
            }
        }
    }

    private void advance(String job, String run, List<Node> well) throws IOException {
        List<String> history = site.executions(job, run);
        String last = history.isEmpty() ? "" : history.get(history.size() - 1);
        if (last.startsWith("COMPLETED")) {
            finish(job, history.size());
            return;
        }
        long now = site.rowsRead(job);
        moved = now == rows ? moved : Instant.now();
        rows = now;
        // A fault may swallow a launch. And faults that happen to hit one partition twice look like a poisonous row.
        boolean givenUp = last.startsWith("FAILED") && last.contains("without progress");
        if ((history.isEmpty() || givenUp)
                && !well.isEmpty()
                && requested.plus(BETWEEN_REQUESTS).isBefore(Instant.now())) {
            restartsByHand += givenUp ? 1 : 0;
            Request.send(well.get(crowd.nodes().all().size() % well.size()), site.startCommand(job, run));
            requested = Instant.now();
        }
    }

    private void finish(String job, int tries) throws IOException {
        if (!compared) {
            assertThat(site.outcome(job)).as(job).isEqualTo(expected.get(job));
            System.out.println("    " + job + " is right after " + tries + " executions");
            executions += tries;
            compared = true;
        }
        site.undo(job);
        compared = false;
        completed++;
        requested = Instant.MIN;
        moved = Instant.now();
    }

    @Override
    public Duration standstill() {
        return Duration.between(moved, Instant.now());
    }

    @Override
    public int completed() {
        return completed;
    }

    @Override
    public boolean report() {
        System.out.printf(
                "%d jobs in %d executions, %d restarted by hand after giving up; each as an undisturbed run%n",
                completed, executions, restartsByHand);
        return completed >= Sample.JOBS.size();
    }

    @Override
    public String toString() {
        String job = Sample.JOBS.get(completed % Sample.JOBS.size());
        return job + " " + site.executions(job, "run" + completed);
    }
}
