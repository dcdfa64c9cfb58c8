package io.clusterboost.steps.internal.crew;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.steps.Numbers;
import io.clusterboost.steps.ParallelStep;
import io.clusterboost.steps.StepRig;
import io.clusterboost.steps.StepRig.Row;
import io.clusterboost.test.TestDatabase;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.jdbc.core.JdbcTemplate;

class StepShutdownTest {

    @Test
    void closingTheApplicationCommitsTheChunksAndSavesAFinalStatus() {
        try (StepRig rig = new StepRig(TestDatabase.postgres(), List.of())) {
            String table = rig.newTable();
            ParallelStep step = rig.steps
                    .named("load")
                    .read(Numbers.upTo(100_000))
                    .process(n -> {
                        Thread.sleep(10);
                        return new Row(n);
                    })
                    .write(rig.into(table))
                    .build();
            CompletableFuture<JobExecution> running = CompletableFuture.supplyAsync(() -> rig.run(step));
            await().until(() -> !rig.rowsOf(table).isEmpty());

            rig.context.close();

            assertThat(new JdbcTemplate(rig.database.dataSource())
                            .queryForMap(
                                    "select j.status, write_count from batch_job_execution j, batch_step_execution"))
                    .isEqualTo(Map.of("status", "STOPPED", "write_count", (long)
                            rig.rowsOf(table).size()));
            assertThat(running.join().isStopped()).isTrue();
        }
    }
}
