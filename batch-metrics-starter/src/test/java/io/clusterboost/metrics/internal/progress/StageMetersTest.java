package io.clusterboost.metrics.internal.progress;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.jobs.internal.progress.StageFigures;
import io.clusterboost.jobs.internal.progress.StepFigures;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.JobInstance;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.step.StepExecution;

class StageMetersTest {

    private final SimpleMeterRegistry registry = new SimpleMeterRegistry();
    private final StageMeters meters = new StageMeters();

    @Test
    void executionsOfOneJobAddUpAndARestartCountsOnlyItsOwnCalls() {
        StageMeters.OfJob fresh = meters.new OfJob("scoring", registry);
        StageMeters.OfJob restart = meters.new OfJob("scoring", registry);
        fresh.update(step(BatchStatus.STARTED, 0, 0));
        restart.update(step(BatchStatus.STARTED, 500, 9));

        fresh.update(step(BatchStatus.STARTED, 10, 64));
        restart.update(step(BatchStatus.STARTED, 520, 30));

        assertThat(registry.get("clusterboost.calls")
                        .tag("stage", "call")
                        .counter()
                        .count())
                .isEqualTo(30);
        assertThat(registry.get("clusterboost.calls.active").gauge().value()).isEqualTo(94);
        assertThat(registry.get("clusterboost.calls.latency")
                        .tag("phi", "0.5")
                        .gauge()
                        .value())
                .isEqualTo(0.05);
        assertThat(registry.get("clusterboost.step.fenced").gauge().value()).isOne();

        fresh.update(step(BatchStatus.FAILED, 10, 64));
        assertThat(registry.get("clusterboost.calls.active").gauge().value()).isEqualTo(30);
    }

    private static StepExecution step(BatchStatus status, long made, int inFlight) {
        StepExecution step =
                new StepExecution(1, "score", new JobExecution(1, new JobInstance(1, "scoring"), new JobParameters()));
        step.setStatus(status);
        StageFigures call = new StageFigures("call", 0, true, inFlight, made, 0, 50_000, 0);
        step.getExecutionContext().put(StepFigures.STAGES, StageFigures.encode(List.of(call)));
        step.getExecutionContext().put(StepFigures.FENCED, true);
        return step;
    }
}
