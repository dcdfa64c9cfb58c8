package io.clusterboost.steps.internal.crew;

import io.clusterboost.jdbc.internal.connections.ThreadContext;
import io.clusterboost.mapping.internal.convert.RunZone;
import io.clusterboost.steps.internal.call.CrewCalls;
import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.definition.StepTerms;
import io.clusterboost.steps.internal.partition.PlanFacts;
import io.clusterboost.steps.internal.stage.Stages;
import io.clusterboost.writers.internal.effects.RunClock;
import io.micrometer.observation.Observation;
import java.time.Duration;
import org.springframework.batch.core.scope.context.JobSynchronizationManager;
import org.springframework.batch.core.scope.context.StepSynchronizationManager;
import org.springframework.batch.core.step.StepExecution;

/** What a thread needs to run the user's code: the job's scope, the step's span and context, the run's clock and zone. */
public record RunSurroundings(BoundStep<?, ?> step, PlanFacts facts, StepExecution execution) {

    /** Calls outlast a worker's hold and its step scope, so they share that of the crew. */
    public CrewCalls startCalls(Stages stages, String crewId, Duration patience) {
        return new CrewCalls(step, stages, execution, crewId, patience, calls -> {
            StepSynchronizationManager.register(execution);
            try {
                around(calls::run);
            } finally {
                StepSynchronizationManager.close();
            }
        });
    }

    <X extends Exception> void around(RunZone.Work<X> work) throws X {
        JobSynchronizationManager.register(execution.getJobExecution());
        Observation.Scope span = step.watch().parent().openScope();
        try (span) {
            ThreadContext.Scope context =
                    step.definition().contextOf(execution.getJobExecution()).enter();
            try (context) {
                StepTerms.clock(facts).ifPresent(RunClock::stopAt);
                RunZone.during(StepTerms.jvmZone(facts), work);
            }
        } finally {
            JobSynchronizationManager.close();
        }
    }
}
