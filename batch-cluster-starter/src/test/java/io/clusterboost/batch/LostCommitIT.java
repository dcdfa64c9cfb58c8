package io.clusterboost.batch;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.batch.TestCluster.Node;
import java.util.List;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.step.StepExecution;

/** Loses each commit of a job's life in turn: the launch, the steps' records, the plan, the chunks and the end. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LostCommitIT {

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void noRecordOrRowIsDoubledAndNothingEndsUnknown(boolean afterItTookEffect) throws Exception {
        try (TestCluster cluster = new TestCluster()) {
            Node node = cluster.start("a");
            int commit = 0;
            boolean lost = true;
            while (lost) {
                String table = cluster.newTable();
                cluster.commitLosses.lose(++commit, afterItTookEffect);

                JobExecution returned = node.run("copy", table);

                lost = cluster.commitLosses.disarm();
                JobExecution stored = node.repository().getJobExecution(returned.getId());
                assertThat(node.repository().getJobExecutions(stored.getJobInstance()))
                        .hasSize(1);
                // The tasklet's own commit is the one that nobody may repeat unasked.
                List<String> expected = stored.getStatus() == BatchStatus.FAILED
                        ? List.of("prepare FAILED")
                        : List.of("prepare COMPLETED", "load COMPLETED");
                assertThat(summary(stored)).as("commit %d", commit).isEqualTo(expected);
                assertThat(summary(returned)).as("commit %d", commit).isEqualTo(expected);
                if (stored.getStatus() != BatchStatus.COMPLETED) {
                    assertThat(node.operator().restart(stored).getStatus()).isEqualTo(BatchStatus.COMPLETED);
                }
                cluster.assertCopiedOnce(table);
            }
            assertThat(commit).isGreaterThan(20);
        }
    }

    private static List<String> summary(JobExecution execution) {
        return execution.getStepExecutions().stream()
                .map((StepExecution step) -> step.getStepName() + " " + step.getStatus())
                .toList();
    }
}
