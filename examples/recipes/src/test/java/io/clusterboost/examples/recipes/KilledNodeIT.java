package io.clusterboost.examples.recipes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.failover.Crowd;
import io.clusterboost.failover.Request;
import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** All five jobs run on two nodes, and their manager, which works on them too, is killed in the middle. */
class KilledNodeIT {

    private static final int ACCOUNTS = 3000;
    private static final String RUN = "killed";

    @TempDir
    static Path folder;

    private static Map<String, String> expected;
    private static Site site;

    @BeforeAll
    static void killTheManager() throws Exception {
        site = new Site(TestDatabase.postgres(), folder.resolve("killed"), ACCOUNTS);
        // So slow that no job can end before its limit is lifted.
        try (Crowd crowd = new Crowd("killed", folderOfLogs -> RecipeNode.at(site, 100));
                TestDatabase calm = TestDatabase.postgres()) {
            Nodes nodes = crowd.nodes();
            Node manager = nodes.start();
            Node survivor = nodes.start();
            expected = new Site(calm, folder.resolve("calm"), ACCOUNTS).undisturbedOutcomes();
            crowd.awaitOneCluster();
            Sample.JOBS.forEach(job -> Request.send(manager, site.startCommand(job, RUN)));
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> Sample.JOBS.stream().allMatch(job -> site.rowsRead(job) > 20));

            manager.kill();

            assertThat(site.sample.exportFile()).doesNotExist();
            await().atMost(Duration.ofMinutes(2)).until(() -> {
                Request.send(survivor, "unlimit").reply();
                return Sample.JOBS.stream().allMatch(job -> site.hasCompleted(job, RUN));
            });
        }
    }

    @AfterAll
    static void dropDatabase() {
        site.database.close();
    }

    @ParameterizedTest
    @FieldSource("io.clusterboost.examples.recipes.Sample#JOBS")
    void theOutcomeIsThatOfAnUndisturbedRun(String job) throws IOException {
        assertThat(site.executions(job, RUN)).hasSize(2).first().asString().startsWith("FAILED");
        assertThat(site.outcome(job)).isEqualTo(expected.get(job)).doesNotContainPattern("(^| )0:");
    }

    @Test
    void theTotalsReachTheNextStep() {
        assertThat(site.jdbc.queryForList("select invoices, billed from billing_run"))
                .isEqualTo(site.jdbc.queryForList("select count(*) invoices, sum(total) billed from invoice"));
    }
}
