package io.clusterboost.steps;

import java.time.Duration;
import javax.sql.DataSource;
import org.springframework.batch.core.step.Step;

/** The example in docs/operations/steering.md, for the compiler to check. */
record SteeringManual(DataSource primary, DataSource standby) {

    Step paced(ParallelStepBuilder step) {
        return step.pauseWhile(PauseCheck.standbyLag(primary, standby, Duration.ofMillis(500)))
                .build();
    }
}
