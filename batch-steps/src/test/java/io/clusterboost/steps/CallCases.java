package io.clusterboost.steps;

import io.clusterboost.steps.StepRig.Row;
import java.util.Objects;
import org.junit.jupiter.api.BeforeEach;
import org.springframework.batch.core.scope.context.JobSynchronizationManager;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.infrastructure.item.ItemProcessor;

/** What the tests of calls share. */
abstract class CallCases extends StepCases {

    CountingService service;
    String table;

    @BeforeEach
    void newServiceAndTable() {
        service = new CountingService();
        table = rig.newTable();
    }

    ParallelSteps.Reading<Integer, Integer> numbers(int count) {
        return rig.steps.named("step").read(Numbers.upTo(count));
    }

    /** A step that writes what the service answers for each number. */
    ParallelStepBuilder calling(int count, ItemProcessor<Integer, Row> answer) {
        return numbers(count).call(service.counting(answer)).write(rig.into(table));
    }

    static StepRun.Calls callsOf(StepExecution step) {
        return StepRuns.of(step).orElseThrow().stages().stream()
                .map(StepRun.Stage::calls)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(new StepRun.Calls(0, 0, 0, 0, 0));
    }

    static void stopThisJob() {
        JobSynchronizationManager.getContext()
                .getJobExecution()
                .getStepExecutions()
                .forEach(StepExecution::setTerminateOnly);
    }
}
