package io.clusterboost.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.test.TestDatabase;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.repository.JobRepository;

/** A node with one place, which is taken, and room for one execution to wait. */
class WaitingLaunchesIT {

    private static final AdminServer server =
            AdminServer.start(List.of(), "batch.admin.max-running=1", "batch.max-waiting=1");

    private long running;
    private long waiting;

    @BeforeEach
    void fill() {
        running = server.run("waiting", null, "STARTED");
        waiting = server.run("quick", null, "STARTING");
    }

    @AfterEach
    void drain() {
        server.bean(SampleJobs.class).release(running);
        server.awaitStatus(running, "COMPLETED");
        await().until(() ->
                !server.bean(JobRepository.class).getJobExecution(waiting).isRunning());
    }

    @AfterAll
    static void close() {
        server.close();
    }

    @Test
    void theWaitingExecutionRunsWhenThePlaceIsFree() {
        server.bean(SampleJobs.class).release(running);

        server.awaitStatus(waiting, "COMPLETED");
    }

    @Test
    void oneMoreIsRefused() {
        assertThat(server.post("/jobs/quick/start").refusal(429, "JobStartException"))
                .contains("max-waiting");
    }

    @Test
    void aStopDoesNotWaitForThePlace() {
        server.post("/jobexecutions/" + waiting + "/stop");

        server.awaitStatus(waiting, "STOPPED");
    }

    @Test
    void theWaitingExecutionCannotBeRecovered() {
        server.post("/jobexecutions/" + waiting + "/recover").refusal(400, "JobExecutionIsRunningException");
    }

    @Test
    void aNodeThatShutsDownHandsItsWaitingExecutionsOver() {
        String[] clustered = {
            "cluster.enabled=true", "cluster.name=waiting", "batch.admin.max-running=1", "batch.max-waiting=5"
        };
        try (TestDatabase database = TestDatabase.postgres();
                AdminServer staying = AdminServer.on(database, clustered)) {
            try (AdminServer leaving = AdminServer.on(database, clustered)) {
                leaving.run("waiting", null, "STARTED");
                for (int job = 0; job < 5; job++) {
                    leaving.run("quick", null, "STARTING");
                }
            }

            JobRepository repository = staying.bean(JobRepository.class);
            await().atMost(Duration.ofSeconds(30))
                    .untilAsserted(() -> assertThat(repository.findJobInstances("quick"))
                            .extracting(instance ->
                                    repository.getLastJobExecution(instance).getStatus())
                            .hasSize(5)
                            .containsOnly(BatchStatus.COMPLETED));
        }
    }
}
