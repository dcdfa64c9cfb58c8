package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.TestDatabase;
import org.junit.jupiter.api.Test;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.JobExecution;

class PostgresRejectsTest extends RejectsContract {

    @Override
    TestDatabase database() {
        return TestDatabase.postgres();
    }

    @Test
    void aDeferredConstraintShowsNoSensitiveValue() {
        String table = rig.newTable();
        rig.database.execute("alter table " + table + " add unique (n) deferrable initially deferred");

        JobExecution execution = rig.run(rig.steps
                .named("load")
                .read(Numbers.upTo(2))
                .process(n -> new StepRig.Row(471_100_815))
                .write(rig.into(table))
                .sensitive("value")
                .build());

        assertThat(execution.getStatus()).isEqualTo(BatchStatus.FAILED);
        assertThat(ParallelStepContract.stepOf(execution).getExitStatus().getExitDescription())
                .contains("BadDataException")
                .doesNotContain("471100815");
    }
}
